import { privateFunction, readByPatterns } from './patterns.js'

export const shellRules = { rules: { scope: 'top-level' } as const, skip: { private: privateFunction } }

export const readShell = readByPatterns({ function: /^function (?<name>\S+)\(\)$/, export: /^export (?<name>\w+)$/ })
