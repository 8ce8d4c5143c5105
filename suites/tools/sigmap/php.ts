import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readPhp = outlineReader({ type: /^(class|interface|trait) (\w+)/, callable: /^(?:static )?function (\w+)\(/ })

/** What SigMap omits on purpose. */
export const phpSkips: Record<string, SkipRule> = {
  private: ({ kind, name, tags }) => kind === 'method' && (tags.includes('private') || name.startsWith('_')),
}
