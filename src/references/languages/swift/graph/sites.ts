import type { CallSite, Id, Use } from '../../../graph/contract.js'
import { type IndexedFile, isDefinition, KINDS, referenceAt } from './indexed.js'
import type { Item, Site } from './syntax.js'

export interface Known {
  /** What the selected files declare. */
  items: Map<Id, Item>
  names: Set<string>
  /** What each definition is a member of. */
  parents: Map<Id, Id>
}

const USABLE = [...KINDS.function, ...KINDS.value, ...KINDS.enumCase, ...KINDS.constructor]

/** The extensions of a type from elsewhere are all that the source has of it. A tool may end an edge there, and need not. */
export function extensionId(name: string): Id {
  return `extension ${name}`
}

export function sitesOf(
  file: IndexedFile,
  known: Known,
  callerAt: (offset: number) => Id | undefined,
): { calls: CallSite[]; uses: Use[] } {
  const calls: CallSite[] = []
  const uses: Use[] = []
  const settled = new Set<number>()
  for (const site of file.sites) {
    const { name, at, role } = site
    const place = { caller: callerAt(at), line: file.lineOf(at) }
    if (role !== 'value') {
      const bound = callOf(site, role, file, known)
      if (bound) calls.push({ ...place, name: name?.text, ...bound })
      const isOfLibrary = name && bound?.shape === 'new' && !known.items.has(bound.to) && known.names.has(name.text)
      if (isOfLibrary) uses.push({ caller: place.caller, to: extensionId(name.text) })
      if (bound && bound.to !== 'dynamic') settled.add(at)
      continue
    }
    const mentioned = referenceAt(file, at, KINDS.function)
    if (mentioned) {
      uses.push({ ...place, to: mentioned.usr })
      settled.add(at)
    } else if (name && known.names.has(name.text) && !file.occurrences.has(at)) {
      uses.push({ caller: place.caller, to: 'unresolved', name: name.text })
    }
  }
  // Operators, subscripts, properties, enum cases, and the initializers of literals and of `map(Cart.init)`.
  for (const [at, occurrences] of file.occurrences) {
    const isDeclaration = occurrences.some(isDefinition)
    for (const { usr, kind, overrides } of settled.has(at) || isDeclaration ? [] : occurrences) {
      if (USABLE.includes(kind) && overrides.length === 0) uses.push({ caller: callerAt(at), to: usr })
    }
  }
  return { calls, uses }
}

function callOf(
  { name, at, base }: Site,
  role: CallSite['shape'],
  file: IndexedFile,
  known: Known,
): Pick<CallSite, 'shape' | 'to'> | undefined {
  if (!name) return { shape: role, to: 'dynamic' }
  const initializer = referenceAt(file, at, KINDS.constructor)?.usr
  if (initializer) {
    const isDelegation = name.text === 'init' && (role === 'this' || role === 'super')
    // An initializer that nobody wrote stands for its type.
    const to = known.items.has(initializer) ? initializer : (known.parents.get(initializer) ?? initializer)
    return { shape: isDelegation ? role : 'new', to }
  }
  const shape = role === 'receiver' && referenceAt(file, base, [...KINDS.type, ...KINDS.module]) ? 'qualified' : role
  if (referenceAt(file, at, KINDS.value)) return { shape, to: 'dynamic' }
  if (referenceAt(file, at, KINDS.enumCase)) return undefined
  const called = referenceAt(file, at, KINDS.function)
  if (!called) return { shape, to: 'unresolved' }
  return { shape: shape === 'plain' && KINDS.instanceMethod.includes(called.kind) ? 'this' : shape, to: called.usr }
}
