import { SOURCE_LINE_COLUMN, type Table } from '../../model/measurement.js'
import { increment, sortedBy } from '../../model/order.js'
import { type Candidate, ERROR_CLASSES, type ErrorClass, type Judgement } from './judge.js'
import type { Counts } from './metrics.js'
import { NO_SCORE } from './tool-answers.js'

/** What the comparable locations have in common, beyond the metrics. */
export interface Breakdown {
  add(candidates: readonly Candidate[], judgement: Judgement): void
  /** `describe` gives the place, the compiler's target, the tool's, and the source line. It is called for a few. */
  sample(error: ErrorClass, describe: () => string[]): void
  tables(counts: Counts): Table[]
}

type Shares = Map<string, { count: number; of: number }>

const SAMPLES_OF_A_CLASS = 4
const MIDDLE_SCORE = 0.5

export function newBreakdown(threshold: number): Breakdown {
  const by = { role: new Map() as Shares, provenance: new Map() as Shares, score: new Map() as Shares }
  const errors = new Map<ErrorClass, number>()
  const misses = new Map<ErrorClass, number>()
  const samples = new Map(ERROR_CLASSES.map((each) => [each, [] as string[][]]))
  const bandOf = scoreBands(threshold)
  let largest = 0
  return {
    add(candidates, { error, miss }) {
      const top = candidates[0] as Candidate
      largest = Math.max(largest, candidates.length)
      share(by.role, top.role, !error)
      share(by.provenance, top.provenance, !error)
      share(by.score, bandOf(top.score), !error)
      if (error) increment(errors, error)
      if (miss) increment(misses, miss)
    },
    sample(error, describe) {
      const rows = samples.get(error) ?? []
      if (rows.length < SAMPLES_OF_A_CLASS) rows.push([error, ...describe()])
    },
    tables({ comparable, candidates }) {
      if (comparable === 0) return []
      const tables: Table[] = [
        {
          title: 'Errors by class',
          columns: ['class', 'misses', 'top-1 errors'],
          rows: errors.size > 0 ? ERROR_CLASSES.map((each) => [each, misses.get(each) ?? 0, errors.get(each) ?? 0]) : [],
        },
        {
          title: 'Candidate sets',
          columns: ['at', 'mean', 'largest'],
          rows: [['comparable locations', (candidates / comparable).toFixed(2), largest]],
          detail: true,
        },
        ...Object.entries(by).map(([name, shares]) => ({
          title: `Top-1 by ${name}`,
          columns: [name, 'share of comparable', 'top-1'],
          rows: sortedBy(shares, ([label]) => label).map(([label, right]) => [label, { count: right.of, of: comparable }, right]),
          detail: true,
        })),
        {
          title: 'Sample disagreements',
          columns: ['class', 'reference', 'compiler', 'tool', SOURCE_LINE_COLUMN],
          rows: [...samples.values()].flat(),
          detail: true,
        },
      ]
      return tables.filter(({ rows }) => rows.length > 0)
    },
  }
}

function share(shares: Shares, label: string, isRight: boolean): void {
  const row = shares.get(label) ?? { count: 0, of: 0 }
  if (row.of++ === 0) shares.set(label, row)
  if (isRight) row.count += 1
}

function scoreBands(threshold: number): (score: number) => string {
  const [high, middle] = [`${threshold} or more`, `${MIDDLE_SCORE} to under ${threshold}`]
  const low = `under ${Math.min(MIDDLE_SCORE, threshold)}`
  return (score) => {
    if (score === NO_SCORE) return 'not given'
    if (score >= threshold) return high
    return score >= MIDDLE_SCORE ? middle : low
  }
}
