import { kindsBut, privateFunction, readByPatterns } from './patterns.js'

export const svelteRules = {
  rules: { scope: 'top-level' } as const,
  skip: { 'other kinds': kindsBut('prop', 'function', 'reactive'), private: privateFunction },
}

export const readSvelte = readByPatterns({
  prop: /^export let (?<name>\w+)/,
  function: /^(?:export )?(?:async )?function (?<name>\w+)/,
  reactive: /^\$: (?<name>\w+)/,
})
