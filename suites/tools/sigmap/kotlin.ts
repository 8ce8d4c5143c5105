import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

export const readKotlin = outlineReader({ type: /^(class|object|interface) (\w+)/, callable: /^(?:suspend )?fun (\w+)\(/ })

/** What SigMap omits on purpose. */
export const kotlinSkips: Record<string, SkipRule> = {
  private: ({ kind, name, tags }) =>
    tags.includes('private') || tags.includes('protected') || (kind === 'method' && name.startsWith('_')),
}
