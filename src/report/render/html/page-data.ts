import { causeOf } from '../../../model/cause.js'
import { type Finding, fileKey, findingKey } from '../../../model/finding.js'
import { splitId } from '../../../model/metric.js'
import { compareText, groupBy, own } from '../../../model/order.js'
import type { Report, Reported } from '../../../model/report.js'
import { layoutOf } from '../../../tracks/layouts.js'
import { causeText, hasSeveralSources, placeOf, populationLabel, remarkOn } from '../../messages/phrases.js'
import type { PageFile, PageFinding, PageSuite } from '../../page/data.js'
import { NEW_FINDING } from '../../sections/regressions.js'
import { visible, visibleLines } from '../plain.js'

/** The text of one of a suite's files, or why the page cannot have them. It is asked for the worst files first. */
export type SourceReader = (suite: string, findings: readonly [Finding, ...Finding[]]) => PageFile['content']

interface Located {
  finding: Finding
  shown: PageFinding
}

/** Every finding that the report holds, by suite and file, for the page's script. */
export function pageData(report: Report, read: SourceReader): PageSuite[] {
  const suites = [...groupBy(report.measurements, ({ suite }) => suite)].map(([suite, measurements]) => {
    const located = measurements.flatMap((measurement) => locatedFindings(measurement, report))
    const files = [...groupBy(located, ({ finding }) => fileKey(finding.source, finding.file)).values()]
    return { suite, measurements, files }
  })
  const worstFirst = suites
    .flatMap(({ suite, files }) => files.map((located) => ({ suite, located })))
    .sort((a, b) => b.located.length - a.located.length)
  const contents = new Map(
    worstFirst.map(({ suite, located }) => {
      const [first, ...others] = located
      return [located, read(suite, [first.finding, ...others.map(({ finding }) => finding)])]
    }),
  )
  return suites.map(({ suite, measurements, files }) => ({
    id: visible(suite),
    omitted: measurements.reduce((sum, { findingsOmitted = 0 }) => sum + findingsOmitted, 0),
    files: files
      .map((located) => pageFile(located, contents.get(located) ?? { missing: '' }, measurements.some(hasSeveralSources)))
      .sort((a, b) => compareText(a.place, b.place)),
  }))
}

function pageFile(located: [Located, ...Located[]], content: PageFile['content'], withSource: boolean): PageFile {
  const { source, file } = located[0].finding
  const findings = located.map(({ finding, shown }) =>
    'missing' in content && finding.text ? { ...shown, code: visible(finding.text) } : shown,
  )
  return {
    source: visible(source),
    file: visible(file),
    place: visible(placeOf({ source, file, name: '' }, withSource)),
    findings: findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    content: 'text' in content ? { text: visibleLines(content.text) } : content,
  }
}

function locatedFindings(measurement: Reported, { regressions }: Report): Located[] {
  const { suite, arm, causes = [] } = measurement
  const population = visible(populationLabel(measurement))
  const { marks } = layoutOf(measurement.track)
  const regressed = regressions.items.filter((item) => item.suite === suite && item.population === measurement.population)
  const lost = new Set(arm === 'previous' ? [] : regressed.flatMap((item) => item.lost.map(findingKey)))
  const causesByMetric = groupBy(causes, ({ metric }) => metric)
  return measurement.findings.map((finding) => {
    const { metric, count, line, tags = [] } = finding
    const cause = causeOf(finding, causesByMetric.get(metric) ?? [])
    const isNew = lost.size > 0 && lost.has(findingKey(finding))
    const traits = [...(isNew ? [NEW_FINDING] : []), ...(cause ? [causeText(cause)] : [])]
    const remark = [remarkOn(finding), ...tags.filter((tag) => tag !== cause?.subject)].filter(Boolean).join(', ')
    const shown: PageFinding = {
      population,
      metric: visible(metric),
      what: visible(finding.what),
      name: visible(finding.name),
      mark: own(marks, splitId(metric).family),
      count,
      line,
      remark: remark ? visible(remark) : undefined,
      traits: traits.length > 0 ? traits.map(visible) : undefined,
    }
    return { finding, shown }
  })
}
