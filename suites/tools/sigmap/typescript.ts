import type { Definition, SkipRule } from 'vitest-recall'
import { parametersIn } from './parameters.js'

/** SigMap lists a module's surface: it omits on purpose what is not exported (but for classes) or not public. */
export const typescriptRules = {
  rules: { scope: 'top-level' } as const,
  skip: {
    'not exported': ({ kind, tags }) => kind !== 'class' && tags.includes('not exported'),
    private: ({ kind, name, tags }) => kind === 'method' && (name.startsWith('_') || tags.includes('not public')),
  } satisfies Record<string, SkipRule>,
}

/** An indented call signature belongs to the last class or interface above it. Properties are not definitions. */
export function readTypescript(lines: string[]): Definition[] {
  let owner: string | undefined
  return lines.flatMap((line): Definition[] => {
    const method = /^ +(?:static |async )*([\w$]+)\(/.exec(line)?.[1]
    if (method) return [{ kind: 'method', name: method, owner, parameters: parametersIn(line, method) }]
    const [, kind, name] = /^(?:export |default |abstract |async )*(class|interface|type|enum|function) ([\w$]+)/.exec(line) ?? []
    if (kind && name) {
      owner = name
      return [kind === 'function' ? { kind, name, parameters: parametersIn(line, name) } : { kind, name }]
    }
    const [, arrow, head = ''] = /^export const ([\w$]+)( = (?:async )?)\(/.exec(line) ?? []
    return arrow ? [{ kind: 'function', name: arrow, parameters: parametersIn(line, head) }] : []
  })
}
