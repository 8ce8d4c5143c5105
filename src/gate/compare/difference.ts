import { parseFindingKey } from '../../model/finding.js'
import { excessOf, type Known } from '../../model/known.js'
import { ERRORS, isGraded } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { Baseline } from './baseline.js'
import { lacksForm } from './given-up.js'
import { sameFilesOf, underPresentNames } from './same-files.js'
import { isTally, levelOf, type Tally } from './tally.js'

export type LedgerLine = ReturnType<typeof parseFindingKey> & { count: number }

/** How a population on a branch differs from the same on its base, for a reviewer. It judges nothing. */
export interface Difference {
  population: string
  /** Undefined on a side that lacks the metric. */
  figures: { metric: string; base: Tally | undefined; branch: Tally | undefined }[]
  /** The findings that only the base has. */
  gained: LedgerLine[]
  /** Those that only the branch has. */
  lost: LedgerLine[]
}

export function differenceOf(population: string, base: Baseline, branch: Baseline): Difference {
  const ids = [...new Set([...Object.keys(branch.metrics), ...Object.keys(base.metrics)])].filter((id) => id !== ERRORS)
  const { moved } = sameFilesOf(base.sources ?? new Map(), branch.sources ?? new Map())
  const known = base.known && underPresentNames(base.known, moved)
  const figures = ids
    .map((metric) => ({ metric, base: gradedIn(base, metric), branch: gradedIn(branch, metric) }))
    .filter((each) => !isSameLevel(each.base, each.branch) || lacksForm(each.metric, base, branch))
    // A floor that was typed has no counts to compare.
    .filter((each) => each.base || !base.held.has(each.metric))
  return { population, figures, gained: linesOnlyIn(known, branch.known), lost: linesOnlyIn(branch.known, known) }
}

function gradedIn({ metrics }: Baseline, id: string): Tally | undefined {
  const metric = own(metrics, id)
  return isGraded(metric) && isTally(metric) ? metric : undefined
}

// 126 of 126 after 127 of 127 only follows from a loss that another row shows.
function isSameLevel(a: Tally | undefined, b: Tally | undefined): boolean {
  return a && b ? levelOf(a) === levelOf(b) : a === b
}

function linesOnlyIn(known: Known | undefined, other: Known | undefined): LedgerLine[] {
  if (!known || !other) return []
  return Array.from(excessOf(known, other), ([key, count]) => ({ ...parseFindingKey(key), count }))
}
