import type { CallSite } from '../../../graph/contract.js'
import { type Classes, outsideId } from './classes.js'
import { type Defined, definedAmong, type MeaningsOf } from './meanings.js'
import { type Call, idAt, type Name } from './sites.js'

/** What the whole source says about names. */
export interface Knowledge {
  meaningsOf: MeaningsOf
  classes: Classes
  /** The attributes that are assigned to anywhere. */
  assigned: Set<string>
}

const ON_THIS = new Set(['self', 'cls'])
const PROPERTIES = new Set(['property', 'cached_property', 'setter', 'deleter'])
/** Any other decorator may put another function in the place of the one that it is given. */
const KEEP_THE_FUNCTION = new Set(['staticmethod', 'classmethod', 'abstractmethod', 'overload', 'override', 'final'])

export function bindCall(file: string, call: Call, known: Knowledge): Omit<CallSite, 'caller'> {
  const { line, name, receiver, holder } = call
  const shape = shapeOf(file, call, known)
  const own = holder === null ? [] : [idAt(file, holder)]
  // `table[key]()` and `getattr(a, name)()` can run anything.
  if (!name) return { line, shape, to: 'dynamic' }
  const site = { line, name, shape, ...bindName(file, call, known) }
  if (name === 'cls' || name === '__class__') return { ...site, to: 'dynamic', candidates: own }
  if (definedAmong(known.meaningsOf(file, call)).some(({ id, isClass }) => isClass && id === site.to))
    return { ...site, shape: 'new' }
  if (receiver?.name !== 'super()' || holder === null) return site
  // What `super()` runs depends on the class of the instance.
  return { ...site, candidates: known.classes.inherited(idAt(file, holder), name) }
}

function bindName(
  file: string,
  call: Call,
  { meaningsOf, classes, assigned }: Knowledge,
): Pick<CallSite, 'to' | 'candidates' | 'orValue'> {
  const meanings = meaningsOf(file, call)
  const [first] = meanings
  if (!first) return { to: 'unresolved', orValue: call.receiver !== undefined && assigned.has(call.name) }
  const defined = definedAmong(meanings)
  const isValue = meanings.some(({ is }) => is === 'variable' || is === 'module')
  if (defined.length === 0 && !isValue) return { to: call.receiver ? outsideId(first.is, call.name) : 'outside' }
  // The last of several overloads has the body.
  const target = defined.at(-1)
  const isSure = target && defined.length === meanings.length && defined.every((each) => isSameFunction(each, target))
  const variables = meanings.flatMap((each) => (each.is === 'variable' ? each.id : []))
  if (!isSure || isProperty(target)) return { to: 'dynamic', candidates: [...defined.map(({ id }) => id), ...variables] }
  const isWrapped = !target.isClass && target.decorators.some((name) => !KEEP_THE_FUNCTION.has(name))
  return { to: target.id, candidates: classes.lookalikes(target), orValue: isWrapped }
}

/** The shape of a call on such a receiver is known without asking what it means. */
export function isInstance({ name }: Name): boolean {
  return ON_THIS.has(name) || name === 'super()'
}

export function isProperty({ decorators }: Defined): boolean {
  return decorators.some((name) => PROPERTIES.has(name))
}

function isSameFunction(a: Defined, b: Defined): boolean {
  return a.file === b.file && a.holder === b.holder && a.name === b.name
}

function shapeOf(file: string, { receiver, holder }: Call, { meaningsOf, classes }: Knowledge): CallSite['shape'] {
  if (!receiver) return 'plain'
  const bases = holder === null ? [] : classes.writtenBases(idAt(file, holder))
  if (receiver.name === 'super()' || bases.includes(receiver.name)) return 'super'
  if (ON_THIS.has(receiver.name)) return 'this'
  const isQualifier = meaningsOf(file, receiver).some(
    (each) => each.is === 'module' || (each.is === 'defined' && each.as.isClass),
  )
  return isQualifier ? 'qualified' : 'receiver'
}
