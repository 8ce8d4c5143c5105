import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readSwift = outlineReader({
  type: /^(class|struct|protocol|enum|actor) (\w+)/,
  kinds: { actor: 'class' },
  callable: /^(?:async )?func (\w+)\(/,
})

/** What SigMap omits on purpose. */
export const swiftSkips: Record<string, SkipRule> = {
  private: ({ kind, name, tags }) =>
    tags.includes('private') || tags.includes('fileprivate') || (kind === 'method' && name.startsWith('_')),
}
