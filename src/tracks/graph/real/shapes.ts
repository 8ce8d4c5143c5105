import type { Cause, Table } from '../../../model/measurement.js'
import { groupBy } from '../../../model/order.js'
import { rankTraits } from '../../rank-traits.js'
import { CALL_SHAPES, type CallShape, type TrueCall } from '../truth/true-calls.js'

const SHAPE_NAMES: Record<CallShape, string> = {
  plain: 'plain',
  qualified: 'qualified',
  this: 'on this',
  super: 'on super',
  receiver: 'on a receiver',
  new: 'with new',
  interface: 'through an interface',
  mention: 'named only',
}

export function traitsOf(call: TrueCall): string[] {
  return [SHAPE_NAMES[call.shape], isInOneFile(call) ? 'same file' : 'another file']
}

export function shapeTable(calls: readonly TrueCall[], isFound: (call: TrueCall) => boolean): Table {
  const cell = (some: TrueCall[]) => (some.length > 0 ? { count: some.filter(isFound).length, of: some.length } : '-')
  const rows = CALL_SHAPES.flatMap((shape) => {
    const shaped = calls.filter((call) => call.shape === shape)
    const cells = [shaped.filter(isInOneFile), shaped.filter((call) => !isInOneFile(call)), shaped].map(cell)
    return shaped.length > 0 ? [[SHAPE_NAMES[shape], ...cells]] : []
  })
  return { title: 'Recall by the shape of the call', columns: ['shape', 'same file', 'another file', 'all'], rows }
}

/** What the missed calls share: a shape, a callee in another file, or both. */
export function shapeCauses(metric: string, calls: readonly TrueCall[], isFound: (call: TrueCall) => boolean): Cause[] {
  const items = calls.map((call) => ({ call, outcome: isFound(call) ? 'found' : 'missing' }))
  const shape = (call: TrueCall) =>
    call.shape === 'plain' || call.shape === 'qualified' ? `${call.shape} call` : `call ${SHAPE_NAMES[call.shape]}`
  const reach = (call: TrueCall) => (isInOneFile(call) ? 'callee in the same file' : 'callee in another file')
  const groups = [shape, reach, (call: TrueCall) => `${shape(call)}, ${reach(call)}`].flatMap((subjectOf) => [
    ...groupBy(items, ({ call }) => subjectOf(call)),
  ])
  const traits = groups.map(([subject, holders]) => ({ type: 'syntax' as const, subject, holders }))
  return rankTraits(metric, items, traits).map(({ cause }) => cause)
}

function isInOneFile({ site, to }: TrueCall): boolean {
  return site.file === to.file
}
