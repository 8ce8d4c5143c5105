import { fileKey } from '../../model/finding.js'
import type { Skip, Table } from '../../model/measurement.js'
import { increment, sortedRecord } from '../../model/order.js'
import type { Scoring } from './rules.js'
import { type FileScore, OUTCOMES, type Outcome } from './score-file.js'

/** Every definition's outcome by kind, and the listings whose kind the reference does not know. */
export function outcomeTables(files: readonly FileScore[], { language }: Scoring): Table[] {
  const tallies = new Map(language.kinds.map((kind) => [kind, new Map<Outcome, number>()]))
  for (const { judged } of files)
    for (const { definition, outcome } of judged) increment(tallies.get(definition.kind) ?? new Map(), outcome)
  const rows = language.kinds
    .map((kind) => ({ kind, cells: OUTCOMES.map((outcome) => tallies.get(kind)?.get(outcome) ?? 0) }))
    .map(({ kind, cells }) => [kind, ...cells, cells.reduce((sum, cell) => sum + cell)])
  const unknown = Object.entries(sortedRecord(unknownKinds(files, language.kinds)))
  return [
    { title: 'Outcomes', columns: ['kind', ...OUTCOMES, 'all'], rows, detail: true },
    ...(unknown.length > 0
      ? [{ title: 'Listed with a kind that the reference does not know', columns: ['kind', 'listed'], rows: unknown }]
      : []),
  ]
}

export function unknownKinds(files: readonly FileScore[], kinds: readonly string[]): Map<string, number> {
  const unknown = new Map<string, number>()
  for (const { answer } of files) {
    if (Array.isArray(answer)) for (const { kind } of answer) if (!kinds.includes(kind)) increment(unknown, kind)
  }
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
