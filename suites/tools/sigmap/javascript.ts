import type { SkipRule } from 'vitest-recall'
import { typescriptRules } from './typescript.js'

/** As for TypeScript, whose lines it shares, but SigMap lists every function declaration, exported or not. */
export const javascriptRules = {
  rules: typescriptRules.rules,
  skip: {
    'unexported function value': ({ kind, tags }) =>
      kind === 'function' && tags.includes('not exported') && tags.includes('value'),
    private: typescriptRules.skip.private,
  } satisfies Record<string, SkipRule>,
}
