import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readCsharp = outlineReader({ type: /^(class|interface|enum|record|struct) (\w+)/, kinds: { record: 'class' } })

/** What SigMap omits on purpose. */
export const csharpSkips: Record<string, SkipRule> = {
  constructors: ({ tags }) => tags.includes('constructor'),
  private: ({ kind, tags }) =>
    kind === 'method'
      ? tags.includes('not public') && !tags.includes('internal') && !tags.includes('protected')
      : tags.includes('private'),
}
