import { own } from '../../model/order.js'
import { DIALECTS } from './dialects.js'
import type { Spelled } from './rewrites.js'

/**
 * A tool's name and owner as the reference of `language` spells them: `(*List).Init` is `Init` of `List`.
 * Try the name as it is given first. One that matches is never respelled.
 */
export function respell(language: string, name: string, owner?: string | null): Spelled {
  const dialect = own(DIALECTS, language)
  let spelled: Spelled = { name, owner: owner || undefined }
  if (!dialect) return spelled
  for (const rewrite of dialect.names) {
    const rewritten = rewrite(spelled)
    if (rewritten.name) spelled = rewritten
  }
  return { name: spelled.name, owner: spelled.owner && respellOwner(language, spelled.owner) }
}

/** An owner as the reference of `language` spells it: `impl Display for Take<T>` is `Take`. */
export function respellOwner(language: string, owner: string): string {
  let spelled = owner
  for (const rewrite of own(DIALECTS, language)?.owners ?? []) spelled = rewrite(spelled)
  return spelled
}
