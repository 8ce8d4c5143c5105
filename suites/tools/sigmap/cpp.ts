import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

/** One extractor serves C and C++. */
export const readCpp = outlineReader({ type: /^(class|struct) (\w+)/ })

/** What SigMap omits on purpose. */
export const cppSkips: Record<string, SkipRule> = {
  private: ({ kind, name }) => (kind === 'function' || kind === 'method') && name.startsWith('_'),
  // It lists a method where its class declares it, and a function where it is defined.
  prototypes: ({ kind, tags }) => kind === 'function' && tags.includes('signature'),
  'out of line': ({ tags }) => tags.includes('out of line'),
}
