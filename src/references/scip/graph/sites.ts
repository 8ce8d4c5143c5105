import { groupBy } from '../../../model/order.js'
import type { CallSite, Declaration, Id, Use } from '../../graph/contract.js'
import { hasArguments, shapeAt } from '../../graph/written.js'
import { lineFinder } from '../../lines.js'
import { LOCAL } from '../symbol-table.js'
import type { Declared } from './declarations.js'
import type { Meaning } from './meaning.js'
import { isRuby, roleOf } from './role.js'

export interface Known {
  /** What a symbol may stand for in a file: one declaration as a rule, and none if it is outside the corpus. */
  declarationsOf(meaning: Meaning, file: string): Declaration[]
  /** The symbol is of an indexed package, and yet defined nowhere. */
  isDangling(meaning: Meaning): boolean
  /** The corpus's functions and types. */
  byName: Map<string, Declaration[]>
  /** The index has relationships. Without them, any method may override any other of its name. */
  knowsOverrides: boolean
}

const WORD = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu
const OWN_TYPE = /^(Self|self|static|cls|this|super)$/

/** A reference that is not plainly a call may be a mention, an import, a getter or a call without brackets: no tool must list it. */
export function sitesOf(declared: Declared, known: Known): { calls: CallSite[]; uses: Use[] } {
  const { file, text, references, callerAt } = declared
  const calls: CallSite[] = []
  const uses: Use[] = []
  const staticEnds = new Set(
    references.filter(({ meaning }) => meaning.kind === 'type' || meaning.isModule).map(({ end }) => end),
  )
  const shapeOf = (start: number) => shapeAt(text, start, (end) => staticEnds.has(end))
  // What has no symbol of its own can be told only by its name.
  const locals = groupBy(
    [...declared.declarations].filter(([{ meaning, symbol }]) => !meaning.kind || symbol === LOCAL),
    ([, { name }]) => name,
  )
  const byStart = groupBy(references, ({ start }) => start)
  for (const [start, here] of byStart) {
    const occurrence = here.find((each) => ['function', 'constructor'].includes(each.meaning.kind ?? '')) ?? here[0]
    const { end, line, meaning } = occurrence
    const [caller, name] = [callerAt(start), text.slice(start, end)]
    const targets = here.flatMap((each) => known.declarationsOf(each.meaning, file))
    const role = roleOf(declared, occurrence, targets[0]?.kind ?? meaning.kind)
    const namesakes = (locals.get(name) ?? []).map(([, declaration]) => declaration)
    const use = (to: Id, name?: string) => uses.push({ caller, to, name })
    if (role === 'use' || role === 'value') {
      for (const { id } of meaning.kind ? targets : namesakes) use(id)
      if (known.isDangling(meaning) && known.byName.has(name)) use('unresolved', name)
      // `Self { … }` and `cls(…)` make a type that they do not name.
      const ownType = OWN_TYPE.test(name) && /^\s*[({]/.test(text.slice(end, end + 2)) ? ownerOf(declared, caller) : undefined
      if (ownType) use('unresolved', ownType)
      if (role === 'value') calls.push({ caller, line, name, shape: shapeOf(start), to: 'dynamic' })
      continue
    }
    const shape = role === 'new' && !OWN_TYPE.test(name) ? 'new' : shapeOf(start)
    const outside = role === 'new' && meaning.holder && meaning.kind === 'constructor' ? meaning.holder : meaning.id
    // A member of a union, or a symbol that several files define, has no one target.
    const isUnknown =
      new Set(targets.map(({ id }) => id)).size > 1 ||
      (targets.length === 0 && outside === meaning.id && known.isDangling(meaning))
    const overriding = known.knowsOverrides || !meaning.owner || role === 'new' ? [] : (known.byName.get(name) ?? [])
    const candidates = [...(isUnknown ? targets : []), ...overriding.filter(({ owner }) => owner), ...namesakes].map(
      ({ id }) => id,
    )
    calls.push({ caller, line, name, shape, to: isUnknown ? 'unresolved' : (targets[0]?.id ?? outside), candidates })
  }
  // The index has nothing where the compiler failed. A comment cannot be told from such code.
  const defined = new Set(declared.definitions.map(({ start }) => start))
  const lineOf = lineFinder(text)
  for (const { 0: name, index: start } of text.matchAll(WORD)) {
    if (!known.byName.has(name) || byStart.has(start) || defined.has(start)) continue
    const isCall = hasArguments(text, start + name.length) || (isRuby(file) && text[start - 1] === '.')
    if (isCall) calls.push({ caller: callerAt(start), line: lineOf(start), name, shape: shapeOf(start), to: 'unresolved' })
    else if (isRuby(file) || text[start - 1] === '.') uses.push({ caller: callerAt(start), to: 'unresolved', name })
  }
  return { calls, uses }
}

function ownerOf({ declarations }: Declared, caller: Id | undefined): string | undefined {
  return [...declarations.values()]
    .find(({ id }) => id === caller)
    ?.owner?.split('.')
    .at(-1)
}
