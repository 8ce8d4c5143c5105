import type { SkipRule } from 'vitest-recall'
import { outlineReader } from './outline.js'

/** A method shows its receiver's variable and not its type, so only an interface's methods have an owner. */
export const readGo = outlineReader({
  type: /^type (?=\w+ (struct|interface))(\w+)/,
  callable: /^(?:func (?:\(\w+\) )?)?(\w+)\(/,
  looseMethod: /^func \(/,
})

/** What SigMap omits on purpose. */
export const goSkips: Record<string, SkipRule> = {
  'no body': ({ kind, tags }) => kind === 'function' && tags.includes('signature'),
}
