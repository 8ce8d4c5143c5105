import { lastSegment } from '../../model/definition.js'
import { respell, respellOwner, sigilsOf } from '../../tools/spelling/respell.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'
import { inHeader } from './positions.js'
import { foldName, type Scoring } from './rules.js'

/** What tools call something that has no name. No reference lists it, and the tool claims no name for it. */
export const PLACEHOLDER = /^_$|^<[^<>]*\w[^<>]*>$|^\((anonymous|unnamed)\b|^companion object$|\) callback$/

/** An operator, with or without the keyword. */
const OPERATOR = /^operator\b|^[^\p{L}\p{N}_]+$/u

/** Puts a claim in the reference's spelling. A name or an owner that the file has as it is given stays. */
export function respellClaim(claim: Claim, byName: Map<string, Entry[]>, { language }: Scoring): void {
  const { name, owner } = claim.listing
  // `parse() callback` is no spelling of `parse`.
  if (PLACEHOLDER.test(name)) return
  const defined = (each: string) => definedName(foldName(each, language.fold), byName)
  const namesakes = byName.get(claim.name)
  if (!namesakes?.some((entry) => entry.owner === claim.owner)) {
    const spelled = defined(name)
      ? { name, owner: owner && respellOwner(language.language, owner) }
      : respell(language.language, name, owner, (each) => defined(each) !== undefined)
    claim.name = defined(spelled.name) ?? foldName(spelled.name, language.fold)
    claim.owner = foldName(lastSegment(spelled.owner), language.fold)
  }
  claim.name = withSigil(claim, byName, language.language) ?? claim.name
}

/** The file's own name for it. No two operators differ only in their spaces. */
function definedName(name: string, byName: Map<string, Entry[]>): string | undefined {
  if (byName.has(name)) return name
  if (!OPERATOR.test(name)) return undefined
  const symbolOf = (operator: string) => operator.replace(/^operator|\s/g, '')
  return [...byName.keys()].find((each) => /^operator\b./.test(each) && symbolOf(each) === symbolOf(name))
}

function withSigil({ name, kinds, line }: Claim, byName: Map<string, Entry[]>, language: string): string | undefined {
  const marked = sigilsOf(language, kinds).find((sigil) => byName.has(sigil + name))
  if (marked === undefined) return undefined
  // `attr_reader :size` and `@size` are often in one file.
  const isBareMeant = byName.get(name)?.some(({ definition }) => line === undefined || inHeader(line, definition))
  return isBareMeant ? undefined : marked + name
}
