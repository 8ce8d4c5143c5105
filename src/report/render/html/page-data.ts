import { causeOf } from '../../../model/cause.js'
import { type Finding, fileKey, findingKey } from '../../../model/finding.js'
import { splitId } from '../../../model/metric.js'
import { compareText, groupBy, increment, own } from '../../../model/order.js'
import type { Report, Reported } from '../../../model/report.js'
import { layoutOf } from '../../../tracks/layouts.js'
import { causeText, hasSeveralSources, placeOf, populationLabel, remarkOn, withTraits } from '../../messages/phrases.js'
import type { OmittedFindings, PageFile, PageFinding, PageSuite } from '../../page/data.js'
import { FOUND_BY_A_RIVAL, foundByRivals } from '../../rivals.js'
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
    populations: measurements.map((each) => visible(populationLabel(each))),
    sources: [...new Set(measurements.flatMap(({ corpus }) => corpus.sources.map(({ name }) => visible(name))))],
    metrics: [...new Set(measurements.flatMap(metricsOf))].map(visible),
    omitted: measurements.flatMap(omittedFindings),
    files: files
      .map((located) => pageFile(located, contents.get(located) ?? { missing: '' }, measurements.some(hasSeveralSources)))
      .sort((a, b) => compareText(a.place, b.place)),
  }))
}

function metricsOf({ metrics, findings }: Reported): string[] {
  return [...Object.keys(metrics), ...new Set(findings.map(({ metric }) => metric))]
}

function omittedFindings(measurement: Reported): OmittedFindings[] {
  const groups = groupBy(measurement.moreFindings ?? [], ({ source, metric }) => fileKey(source, metric))
  return [...groups.values()].map((same) => ({
    population: visible(populationLabel(measurement)),
    metric: visible(same[0].metric),
    source: visible(same[0].source),
    count: same.reduce((sum, { count = 1, names }) => sum + count * names.length, 0),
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

function locatedFindings(measurement: Reported, { regressions, measurements }: Report): Located[] {
  const { suite, arm, causes = [] } = measurement
  const population = visible(populationLabel(measurement))
  const { marks } = layoutOf(measurement.track)
  const regressed = regressions.items.filter((item) => item.suite === suite && item.population === measurement.population)
  const lost = arm === 'previous' ? [] : regressed.flatMap((item) => item.lost)
  const causesByMetric = groupBy(causes, ({ metric }) => metric)
  const rivalsFind = foundByRivals(measurement, measurements)
  return partedByAge(measurement.findings, lost).map(({ finding, whole = finding, isNew }) => {
    const { metric, count, line, tags = [] } = finding
    const cause = causeOf(finding, causesByMetric.get(metric) ?? [])
    const traits = [
      ...(isNew ? [NEW_FINDING] : []),
      ...(cause ? [causeText(cause)] : []),
      ...(rivalsFind.has(whole) ? [FOUND_BY_A_RIVAL] : []),
    ]
    const remark = withTraits(
      remarkOn(finding),
      tags.filter((tag) => tag !== cause?.subject),
    )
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

/** Findings may share a key, and one may stand for several items. Only as many are new as the regressions say. */
function partedByAge(
  findings: readonly Finding[],
  lost: readonly Finding[],
): { finding: Finding; whole?: Finding; isNew: boolean }[] {
  if (lost.length === 0) return findings.map((finding) => ({ finding, isNew: false }))
  const placeKey = (finding: Finding) => `${findingKey(finding)}\t${finding.line}`
  const left = new Map<string, number>()
  for (const finding of lost) increment(left, placeKey(finding), finding.count ?? 1)
  return findings.flatMap((finding) => {
    const count = finding.count ?? 1
    const fresh = Math.min(count, left.get(placeKey(finding)) ?? 0)
    if (fresh > 0) increment(left, placeKey(finding), -fresh)
    if (fresh === 0 || fresh === count) return { finding, isNew: fresh > 0 }
    return [
      { finding: { ...finding, count: fresh }, whole: finding, isNew: true },
      { finding: { ...finding, count: count - fresh }, whole: finding, isNew: false },
    ]
  })
}
