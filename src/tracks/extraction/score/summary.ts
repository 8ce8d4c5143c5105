import { fileKey } from '../../../model/finding.js'
import type { Skip, Table } from '../../../model/measurement.js'
import { increment, sortedRecord } from '../../../model/order.js'
import type { Scoring } from '../rules.js'
import { EXCUSES, type FileScore, OUTCOMES, type Outcome } from './outcomes.js'

/** Every definition's outcome by kind, and the listings that are not judged. */
export function outcomeTables(files: readonly FileScore[], { language }: Scoring): Table[] {
  const tallies = new Map(language.kinds.map((kind) => [kind, new Map<Outcome, number>()]))
  for (const { judged } of files)
    for (const { definition, outcome } of judged) increment(tallies.get(definition.kind) ?? new Map(), outcome)
  const rows = language.kinds
    .map((kind) => ({ kind, cells: OUTCOMES.map((outcome) => tallies.get(kind)?.get(outcome) ?? 0) }))
    .map(({ kind, cells }) => [kind, ...cells, cells.reduce((sum, cell) => sum + cell)])
  const unknown = Object.entries(sortedRecord(unknownKinds(files)))
  const neutral = new Map<string, number>()
  for (const file of files) for (const { why } of file.neutral) increment(neutral, EXCUSES[why])
  const excused = Object.entries(sortedRecord(neutral))
  return [
    { title: 'Outcomes', columns: ['kind', ...OUTCOMES, 'all'], rows, detail: true },
    ...(unknown.length > 0
      ? [{ title: 'Listed with a kind that the reference does not know', columns: ['kind', 'listed'], rows: unknown }]
      : []),
    ...(excused.length > 0
      ? [{ title: 'Listings that count on neither side', columns: ['why', 'listed'], rows: excused, detail: true }]
      : []),
  ]
}

export function unknownKinds(files: readonly FileScore[]): Map<string, number> {
  const unknown = new Map<string, number>()
  for (const file of files) for (const kind of file.unknownKinds) increment(unknown, kind)
  return unknown
}

export function countSkips(
  sources: readonly { name: string; files: FileScore[] }[],
  rules: readonly string[],
): Record<string, Skip> {
  const skips = new Map(
    rules.map((rule) => [rule, { count: 0, kinds: new Map<string, number>(), files: new Map<string, number>() }]),
  )
  for (const source of sources) {
    for (const { path, judged } of source.files) {
      const file = fileKey(source.name, path)
      for (const { definition, outcome, because } of judged) {
        const skip = outcome === 'skipped' && skips.get(because ?? '')
        if (!skip) continue
        skip.count += 1
        increment(skip.kinds, definition.kind)
        increment(skip.files, file)
      }
    }
  }
  return sortedRecord(
    [...skips].map(([rule, { count, kinds, files }]) => [
      rule,
      { count, kinds: sortedRecord(kinds), files: sortedRecord(files) },
    ]),
  )
}
