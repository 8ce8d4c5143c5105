import { ownerFit } from '../../../identity/fit.js'
import { type Claim, chargedKind } from './claims.js'
import type { Entry } from './entries.js'
import type { File } from './fit.js'
import { isCallable, VALUE_KINDS } from './kind-words.js'
import { wordsOf } from './text.js'

/**
 * Most references list no local variables, parameters or keys of a literal. There, a variable or field is taken for one
 * where the code of a function or a value has its name, in a line that may bind it.
 */
export function isLocal(claim: Claim, { entries, byKey, text, scoring }: File): boolean {
  const { line, listing, mention } = claim
  const kind = scoring.language.listsLocals ? undefined : chargedKind(claim, scoring)
  if (kind !== 'variable' && kind !== 'field') return false
  const isNamedIn = (first: number, last: number, times = 1) =>
    wordsOf(mention.name).every((word) => text.count(word, first, last) >= times)
  if (line === undefined) {
    const owner = mention.owners[0]?.at(-1)
    const holders = owner === undefined ? entries : (byKey.get(owner) ?? [])
    return holders.some((each) => hasCode(each) && isNamedIn(...extentOf(each), each.keys[0] === mention.key ? 2 : 1))
  }
  const holder = entries.findLast((each) => hasCode(each) && extentOf(each)[0] <= line && line <= extentOf(each)[1])
  if (!holder || text.isComment(line)) return false
  // It says that the class owns it, and the class does not.
  if (
    (holder.definition.kind === 'method' || holder.definition.kind === 'field') &&
    holder.needsOwner &&
    claimsOwnerOf(claim, holder)
  )
    return false
  if (!(scoring.language.conventions?.binds ?? mayBind)(mention.name, text.lines()[line - 1] ?? '')) return false
  // In `def host(self, host)`, only the second is a parameter.
  const isTaken = byKey.get(mention.key)?.some(({ definition }) => definition.line === line)
  return isNamedIn(line, isTaken ? line : Math.max(line, listing.endLine ?? 0), isTaken ? 2 : 1)
}

// A word before `name(` may be its type, as in `Lock guard(mutex)`.
function mayBind(name: string, line: string): boolean {
  const places = Array.from(line.matchAll(/[\p{L}\p{N}_]+/gu)).filter(([word]) => word === name)
  const isUse = ({ index }: { index: number }) => {
    const after = line.slice(index + name.length)
    return (
      /^(\.\w|->\w)/.test(after) ||
      (after.startsWith('(') && !/[\w>*&]\s+[*&]?$/.test(line.slice(0, index).replace(/\breturn\s+$/, '')))
    )
  }
  return places.length === 0 || !places.every(isUse)
}

function claimsOwnerOf({ mention, kinds }: Claim, method: Entry): boolean {
  // A constructor may have its class's name, and then owns variables, though no fields.
  const namesMethod = mention.owners[0]?.at(-1) === method.keys[0] && kinds[0] !== 'field'
  return mention.owners.length > 0 && !mention.isOwnerVague && !namesMethod && ownerFit(mention, method) === 'right'
}

function hasCode({ definition: { kind, endLine, debatable } }: Entry): boolean {
  return (isCallable(kind) || VALUE_KINDS.includes(kind)) && (endLine !== undefined || !debatable)
}

function extentOf({ definition: { line = 0, headerLine = line, endLine = line } }: Entry): [first: number, last: number] {
  return [headerLine, endLine]
}
