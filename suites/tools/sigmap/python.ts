import type { Definition, SkipRule } from 'vitest-recall'
import { parametersIn } from './parameters.js'

/** The rules of SigMap's own recall page. It omits these names on purpose. */
export const pythonRules = {
  rules: { scope: 'top-level' } as const,
  skip: { private: ({ kind, name }) => kind !== 'class' && name.startsWith('_') && name !== '__init__' } satisfies Record<
    string,
    SkipRule
  >,
}

/** An indented `def` belongs to the last class above it. */
export function readPython(lines: string[]): Definition[] {
  let owner: string | undefined
  return lines.flatMap((line): Definition[] => {
    const type = /^(?:class|@dataclass) (\w+)/.exec(line)?.[1]
    if (type) {
      owner = type
      return [{ kind: 'class', name: type }]
    }
    const [, indent, name] = /^( *)(?:async )?def (\w+)/.exec(line) ?? []
    if (!name) return []
    const parameters = parametersIn(line, name)
    return [indent ? { kind: 'method', name, owner, parameters } : { kind: 'function', name, parameters }]
  })
}
