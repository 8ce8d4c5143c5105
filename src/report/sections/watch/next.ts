import { causeOf } from '../../../model/cause.js'
import { countOf, type Finding } from '../../../model/finding.js'
import type { Cause } from '../../../model/measurement.js'
import { ERRORS, isRatio } from '../../../model/metric.js'
import { groupBy, own } from '../../../model/order.js'
import type { Reported } from '../../../model/report.js'
import { number } from '../../../model/wording.js'
import { signed } from '../../messages/figures.js'
import { causeText, lossSummary } from '../../messages/phrases.js'

/** The best thing to mend, and the findings that show it. */
export interface Next {
  title: string
  examples: Finding[]
}

/** Of the metric with the most findings, those that share its top cause. Findings in `listed` are on the screen already. */
export function nextToMend(measurement: Reported, listed: (finding: Finding) => boolean): Next | undefined {
  const candidates = measurement.findings.filter((finding) => finding.metric !== ERRORS && !listed(finding))
  const [largest] = [...groupBy(candidates, ({ metric }) => metric)].sort(([, a], [, b]) => countOf(b) - countOf(a))
  if (!largest) return undefined
  const [id, findings] = largest
  const causes = (measurement.causes ?? []).filter(({ metric }) => metric === id)
  for (const cause of causes.toSorted((a, b) => b.gain - a.gain)) {
    const sharing = findings.filter((finding) => causeOf(finding, causes) === cause)
    if (sharing.length > 0) return { title: `${id}, ${causeSummary(cause, measurement)}`, examples: fromManyFiles(sharing) }
  }
  return { title: `${id}, ${lossSummary(findings, false)}`, examples: fromManyFiles(findings) }
}

function causeSummary(cause: Cause, { metrics }: Reported): string {
  const metric = own(metrics, cause.metric)
  const gain = isRatio(metric) ? `, ${signed((100 * cause.gain) / metric.of, 1)} points` : ''
  return `${causeText(cause)} (${number(cause.missed)} of ${number(cause.of)} missed${gain})`
}

// Neighbours in one file look alike, and teach less.
function fromManyFiles(findings: readonly Finding[]): Finding[] {
  const byFile = [...groupBy(findings, ({ source, file }) => `${source}\0${file}`).values()]
  return [...byFile.flatMap((same) => same.slice(0, 1)), ...byFile.flatMap((same) => same.slice(1))]
}
