import type { Table } from '../../model/measurement.js'
import type { IndexedSource } from './indexed-source.js'
import type { Counts } from './metrics.js'

const OUTSIDE_LISTED = 20

/** How the compiler's references narrow to those that accuracy is measured on, and what the tool answered besides. */
export function coverageTables(counts: Counts, indexedSources: readonly IndexedSource[]): Table[] {
  const outside = indexedSources.flatMap((indexed) =>
    [...new Set(indexed.outside)].sort().map((path) => [indexed.source.name, path]),
  )
  const listed = outside.length > OUTSIDE_LISTED ? `, the first ${OUTSIDE_LISTED} of ${outside.length}` : ''
  const tables: Table[] = [
    {
      title: 'Coverage',
      columns: ['step', 'count'],
      rows: [
        ['all references', counts.leftOut + counts.local + counts.external + counts.inProject],
        ...(counts.leftOut > 0 ? [['left out by targets', counts.leftOut]] : []),
        ['local', counts.local],
        ['external', counts.external],
        ['in-project', counts.inProject],
        ...(counts.unusable > 0 ? [['in-project, with an unusable range', counts.unusable]] : []),
        ['representable', counts.representable],
        ['in-project locations', counts.locations],
        ['mapped locations', counts.mapped],
        ['comparable locations', counts.comparable],
      ],
    },
    {
      title: 'Answers that are not compared',
      columns: ['the compiler says', 'answers'],
      rows: [
        ['local', counts.answeredLocal],
        ['external', counts.answeredExternal + counts.answeredOutward],
        ['in-project, but not mapped', counts.answeredUnmapped],
        ...(counts.leftOut > 0 ? [['left out by targets', counts.answeredLeftOut]] : []),
        ['no reference here', counts.answeredElsewhere],
      ],
    },
    {
      title: `Documents outside the corpus${listed}`,
      columns: ['source', 'document'],
      rows: outside.slice(0, OUTSIDE_LISTED),
      detail: true,
    },
  ]
  return tables.filter(({ rows }) => rows.length > 0)
}
