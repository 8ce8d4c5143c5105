import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readRust = outlineReader({
  type: /^(?:pub )?(struct|enum|trait|impl) (\w+)/,
  kinds: { impl: null },
  callable: /^pub (?:async )?fn (\w+)\(/,
})

/** What SigMap omits on purpose. */
export const rustSkips: Record<string, SkipRule> = {
  'not pub': ({ tags }) => ['not public', 'in trait', 'in trait impl'].some((tag) => tags.includes(tag)),
}
