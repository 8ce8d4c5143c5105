import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readJava = outlineReader({ type: /^(class|interface|enum|record) (\w+)/, kinds: { record: 'class' } })

/** What SigMap omits on purpose. */
export const javaSkips: Record<string, SkipRule> = {
  constructors: ({ tags }) => tags.includes('constructor'),
  private: ({ kind, owner, tags }) =>
    (kind === 'method' || Boolean(owner)) && tags.includes('not public') && !tags.includes('protected'),
}
