import { own } from '../../model/order.js'
import { DIALECTS } from './dialects.js'
import type { Spelled } from './rewrites.js'

/**
 * A tool's name and owner as the reference of `language` spells them: `(*List).Init` is `Init` of `List`.
 * Try the name as it is given first. One that matches is never respelled, and the rewrites stop at one that `isDefined`.
 */
export function respell(language: string, name: string, owner?: string | null, isDefined?: (name: string) => boolean): Spelled {
  const dialect = own(DIALECTS, language)
  let spelled: Spelled = { name, owner: owner || undefined }
  if (!dialect) return spelled
  for (const rewrite of dialect.names) {
    const rewritten = rewrite(spelled)
    if (!rewritten.name) continue
    const isNew = rewritten.name !== spelled.name
    spelled = rewritten
    if (isNew && isDefined?.(spelled.name)) break
  }
  return { name: spelled.name, owner: spelled.owner && respellOwner(language, spelled.owner) }
}

/** An owner as the reference of `language` spells it: `impl Display for Take<T>` is `Take`. */
export function respellOwner(language: string, owner: string): string {
  let spelled = owner
  for (const rewrite of own(DIALECTS, language)?.owners ?? []) spelled = rewrite(spelled)
  return spelled
}

/** What tools may leave off the front of a name of this kind: the `@` of Ruby's `@size`. */
export function sigilsOf(language: string, kinds: readonly string[]): readonly string[] {
  return language === 'ruby' && kinds.includes('field') ? ['@', '@@', '$'] : []
}
