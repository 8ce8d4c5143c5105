import type { CallSite, Id, Use } from '../../../graph/contract.js'
import { hasArguments, shapeAt } from '../../../graph/written.js'
import type { Target } from './analysis.js'
import { type Code, idOf, type Name } from './code.js'

const RUNNABLE = new Set(['FUNCTION', 'METHOD', 'CONSTRUCTOR', 'GETTER', 'SETTER'])
const STATIC = /^(CLASS|ENUM|MIXIN|EXTENSION|EXTENSION_TYPE|TYPE_ALIAS|IMPORT_PREFIX)$/
const UNKNOWN = /^(IDENTIFIER_DEFAULT|UNRESOLVED_INSTANCE_MEMBER_REFERENCE)$/

/** The calls and uses in a file, from `start`, where its directives end. */
export function sitesOf(
  code: Code,
  start: number,
  callerAt: (offset: number) => Id | undefined,
): { calls: CallSite[]; uses: Use[] } {
  const { file, bare, lineOf } = code
  const calls: CallSite[] = []
  const uses: Use[] = []
  const staticEnds = new Set(code.names.filter(({ type }) => STATIC.test(type)).map(({ offset, length }) => offset + length))
  const isDeclaration = (offset: number, target?: Target) => target?.file === file && target.offset === offset
  const settled = new Set<number>()
  for (const name of code.names) {
    const { type, text, offset, length, target } = name
    if (offset < start || type.endsWith('_DECLARATION') || isDeclaration(offset, target) || settled.has(offset)) continue
    const place = { caller: callerAt(offset), line: lineOf(offset) }
    // The server has a type for a call, and another for a tear-off. Of other names it does not say whether they are settled.
    const isCalled = /(METHOD|FUNCTION)_REFERENCE$/.test(type) || hasArguments(bare, offset + length)
    const bound = isCalled
      ? callOf(
          name,
          shapeAt(bare, offset, (end) => staticEnds.has(end)),
        )
      : undefined
    const isMention = /(METHOD|FUNCTION)_TEAR_OFF$/.test(type)
    if (bound) calls.push({ ...place, name: text, ...bound })
    else if (target && isMention) uses.push({ ...place, to: idOf(target) })
    else if (!target && UNKNOWN.test(type)) uses.push({ caller: place.caller, to: 'unresolved', name: text })
    if (bound ? bound.to !== 'dynamic' : isMention || text === 'factory') settled.add(offset)
  }
  // Accessors, operators, a constructor's tear-off, and the constructor that an enum's value or a redirection runs.
  for (const [offset, target] of code.targets) {
    const isCode = offset >= start && bare[offset] !== ' ' && !settled.has(offset) && !isDeclaration(offset, target)
    if (isCode && RUNNABLE.has(target.kind)) uses.push({ caller: callerAt(offset), to: idOf(target) })
  }
  // `table[key]()` and `make()()`
  for (const { index } of bare.matchAll(/[)\]]!?\(/g)) {
    calls.push({ caller: callerAt(index), line: lineOf(index), shape: 'plain', to: 'dynamic' })
  }
  return { calls, uses }
}

function callOf({ type, text, target }: Name, shape: CallSite['shape']): Pick<CallSite, 'shape' | 'to'> | undefined {
  if (type === 'KEYWORD' || type === 'BUILT_IN') {
    return target && text === 'super' ? { shape: text, to: idOf(target) } : undefined
  }
  if (!target) return { shape, to: UNKNOWN.test(type) || type === 'CONSTRUCTOR' ? 'unresolved' : 'dynamic' }
  if (type === 'ENUM_CONSTANT') return undefined
  if (type === 'CONSTRUCTOR' || target.kind === 'CONSTRUCTOR') {
    return shape === 'this' ? undefined : { shape: shape === 'super' ? shape : 'new', to: idOf(target) }
  }
  // A type before brackets is a pattern, as in `case Point(x: 0)`.
  if (STATIC.test(type)) return undefined
  if (target.kind !== 'METHOD' && target.kind !== 'FUNCTION') return { shape, to: 'dynamic' }
  const isOnThis = shape === 'plain' && type === 'INSTANCE_METHOD_REFERENCE'
  return { shape: isOnThis ? 'this' : shape, to: idOf(target) }
}
