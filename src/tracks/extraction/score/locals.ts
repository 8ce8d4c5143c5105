import { bindsUnlessUsed } from '../../../identity/binds.js'
import { ownerFit } from '../../../identity/fit.js'
import type { Claim } from './claims.js'
import type { Entry, File } from './entries.js'
import { isCallable, VALUE_KINDS } from './kind-words.js'

/**
 * Most references list no local variables, parameters or keys of a literal. There, a variable or field is taken for one
 * where the code of a function or a value has its name, in a line that may bind it.
 */
export function isLocal(claim: Claim, { entries, byKey, text, scoring: { language } }: File): boolean {
  const { line, listing, mention, chargedKind } = claim
  const { name, key, owners } = mention
  if (language.listsLocals || (chargedKind !== 'variable' && chargedKind !== 'field')) return false
  if (line === undefined) {
    const holders = owners[0] ? (byKey.get(owners[0].at(-1) ?? '') ?? []) : entries
    return holders.some((each) => hasCode(each) && text.has(name, each.first, each.last, each.keys[0] === key ? 2 : 1))
  }
  const holder = entries.findLast((each) => each.first <= line && line <= each.last && hasCode(each))
  if (!holder || text.isComment(line) || isGivenToOwnerOf(holder, claim)) return false
  if (!(language.conventions?.binds ?? bindsUnlessUsed)(name, text.lines()[line - 1] ?? '')) return false
  // In `def host(self, host)`, only the second is a parameter.
  const isTaken = byKey.get(key)?.some(({ definition }) => definition.line === line)
  return isTaken ? text.has(name, line, line, 2) : text.has(name, line, Math.max(line, listing.endLine ?? 0))
}

/** The listing says that the class owns it, and the class does not. */
function isGivenToOwnerOf(holder: Entry, { mention, kinds }: Claim): boolean {
  if (!holder.needsOwner || !['method', 'field'].includes(holder.definition.kind)) return false
  // A constructor may have its class's name, and then owns variables, though no fields.
  const namesHolder = mention.owners[0]?.at(-1) === holder.keys[0] && kinds[0] !== 'field'
  return mention.owners.length > 0 && !mention.isOwnerVague && !namesHolder && ownerFit(mention, holder) === 'right'
}

function hasCode({ definition: { kind, endLine, debatable } }: Entry): boolean {
  return (isCallable(kind) || VALUE_KINDS.includes(kind)) && (endLine !== undefined || !debatable)
}
