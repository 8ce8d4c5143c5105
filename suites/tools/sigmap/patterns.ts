import type { Definition, SkipRule } from 'vitest-recall'

/** Reads the lines that match a kind's pattern, which has the group `name` and may have `owner`. The rest are hints. */
export function readByPatterns(patterns: Record<string, RegExp>): (lines: string[]) => Definition[] {
  return (lines) =>
    lines.flatMap((line) =>
      Object.entries(patterns).flatMap(([kind, pattern]) => {
        const { name, owner } = pattern.exec(line)?.groups ?? {}
        return name ? [{ kind, name, owner }] : []
      }),
    )
}

/** Skips the kinds that an extractor does not set out to list. */
export function kindsBut(...listed: string[]): SkipRule {
  return ({ kind }) => !listed.includes(kind)
}

export const privateFunction: SkipRule = ({ kind, name }) => kind === 'function' && name.startsWith('_')
