import { allFindings } from '../gate/compare/baseline.js'
import type { Finding } from '../model/finding.js'
import { checklistOf, tallyFindings } from '../model/known.js'
import { hasErrors, isPrecision, isRatio, type Metric } from '../model/metric.js'
import { own } from '../model/order.js'
import type { Reported } from '../model/report.js'

/** The trait by which the HTML page finds them. */
export const FOUND_BY_A_RIVAL = 'what a rival finds and you miss'

/** A population's misses that some rival of its suite does not have. */
export function foundByRivals(measurement: Reported, all: readonly Reported[]): Set<Finding> {
  const found = new Set<Finding>()
  if (measurement.rival || hasErrors(measurement)) return found
  for (const rival of all.filter((each) => each.rival && each.suite === measurement.suite && !hasErrors(each))) {
    const itsMisses = checklistOf(tallyFindings(allFindings(rival)))
    for (const finding of measurement.findings) {
      const isAlsoMissed = itsMisses.tick(finding) < (finding.count ?? 1)
      if (!isAlsoMissed && isAskedOfBoth(finding, measurement, rival)) found.add(finding)
    }
  }
  return found
}

// A rival has no finding either where it was not judged: a line of a definition that it misses, a sort that it does not list.
function isAskedOfBoth({ metric, insteadOf }: Finding, measurement: Reported, rival: Reported): boolean {
  if (insteadOf || isPrecision(metric)) return false
  const [ours, theirs] = [overAllFiles(measurement, metric), overAllFiles(rival, metric)]
  return isRatio(ours) && isRatio(theirs) && ours.of === theirs.of
}

/** An index has `recall-all` beside its `recall`, which is of the files that it holds. */
function overAllFiles({ metrics }: Reported, id: string): Metric | undefined {
  const narrow = id.replace('-all.', '.')
  return own(metrics, narrow.replace('.', '-all.')) ?? own(metrics, narrow)
}
