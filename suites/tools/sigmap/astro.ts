import type { Definition, SkipRule } from 'vitest-recall'
import { privateFunction } from './patterns.js'
import { readTypescript, typescriptRules } from './typescript.js'

/** SigMap reads only the frontmatter. To what it lists of any TypeScript, it adds functions, props and `Props`. */
export const astroRules = {
  rules: typescriptRules.rules,
  skip: {
    'outside the frontmatter': ({ kind, tags }) => kind === 'slot' || tags.includes('client script'),
    'not exported': (each) => each.kind !== 'function' && each.name !== 'Props' && typescriptRules.skip['not exported'](each),
    private: (each) => privateFunction(each) || typescriptRules.skip.private(each),
  } satisfies Record<string, SkipRule>,
}

/** A prop is a member of `interface Props`, or a name in the line `props { … }`. One that is both is no repeat. */
export function readAstro(lines: string[]): Definition[] {
  let inProps = false
  const props = lines.flatMap((line) => {
    if (!line.startsWith(' ')) inProps = /^export interface Props\b/.test(line)
    else if (inProps) return /^ +(?:readonly )?([\w$]+)\??[:(]/.exec(line)?.[1] ?? []
    const taken = /^props \{ (.*) \}/s.exec(line)?.[1]?.split(', ') ?? []
    return taken.filter((name) => !name.startsWith('...')).map((name) => name.replace(/^(['"])(.*)\1$/, '$2'))
  })
  return [...readTypescript(lines), ...Array.from(new Set(props), (name) => ({ kind: 'prop', name }))]
}
