import { privateFunction, readByPatterns } from './patterns.js'

/** By name, since SigMap lists a field of a table constructor without its table. */
export const luaRules = { rules: { match: 'name' } as const, skip: { private: privateFunction } }

export const readLua = readByPatterns({
  function: /^(?:(?:local )?function )?(?:(?<owner>[\w.:]+)[.:])?(?<name>\w+)(?: = function)?\(/,
})
