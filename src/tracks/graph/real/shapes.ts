import type { Table } from '../../../model/measurement.js'
import { ratio } from '../../../model/metric.js'
import { CALL_SHAPES, type CallShape, type TrueCall } from './truth.js'

const SHAPE_NAMES: Record<CallShape, string> = {
  plain: 'plain',
  qualified: 'qualified',
  this: 'on this',
  receiver: 'on a receiver',
  interface: 'through an interface',
}

export function traitsOf(call: TrueCall): string[] {
  return [SHAPE_NAMES[call.shape], isInOneFile(call) ? 'same file' : 'another file']
}

export function shapeTable(calls: readonly TrueCall[], isFound: (call: TrueCall) => boolean): Table {
  const cell = (some: TrueCall[]) => ratio(some.filter(isFound).length, some.length, 'none in the corpus')
  const rows = CALL_SHAPES.flatMap((shape) => {
    const shaped = calls.filter((call) => call.shape === shape)
    const cells = [shaped.filter(isInOneFile), shaped.filter((call) => !isInOneFile(call)), shaped].map(cell)
    return shaped.length > 0 ? [[SHAPE_NAMES[shape], ...cells]] : []
  })
  return { title: 'Recall by the shape of the call', columns: ['shape', 'same file', 'another file', 'all'], rows }
}

function isInOneFile({ site, to }: TrueCall): boolean {
  return site.file === to.file
}
