import type { Definition, SkipRule } from 'vitest-recall'
import { parametersIn } from './parameters.js'

/** The rules of SigMap's own recall page. It omits these names on purpose. */
export const rubyRules = {
  rules: { scope: 'all', match: 'name', count: 'each' } as const,
  skip: { private: ({ kind, name }) => kind === 'method' && name.startsWith('_') } satisfies Record<string, SkipRule>,
}

/** An indented `def` belongs to the last class or module above it. */
export function readRuby(lines: string[]): Definition[] {
  let owner: string | undefined
  return lines.flatMap((line): Definition[] => {
    const [, kind, path] = /^\s*(class|module) ([\w:]+)/.exec(line) ?? []
    if (kind && path) {
      owner = path.split('::').at(-1)
      return owner ? [{ kind, name: owner }] : []
    }
    const [, indent, name] = /^(\s*)def (?:self\.)?([^\s(]+)/.exec(line) ?? []
    return name ? [{ kind: 'method', name, owner: indent ? owner : undefined, parameters: parametersIn(line, name) }] : []
  })
}
