import { FINDINGS_KEPT, type Finding, type FindingGroup } from '../model/finding.js'
import { increment } from '../model/order.js'
import type { Reported } from '../model/report.js'

/** The findings that a report keeps whole, and the others by name. */
export function cappedFindings(findings: Finding[]): Pick<Reported, 'findings' | 'findingsOmitted' | 'moreFindings'> {
  if (findings.length <= FINDINGS_KEPT) return { findings }
  const room = sharesOf(findings)
  const [kept, omitted]: [Finding[], Finding[]] = [[], []]
  for (const finding of findings) {
    if (room.get(finding.metric)) {
      increment(room, finding.metric, -1)
      kept.push(finding)
    } else omitted.push(finding)
  }
  return { findings: kept, findingsOmitted: omitted.length, moreFindings: byName(omitted) }
}

// The shortest lists are served first, so that no long one buries another.
function sharesOf(findings: readonly Finding[]): Map<string, number> {
  const sizes = new Map<string, number>()
  for (const { metric } of findings) increment(sizes, metric)
  const shares = new Map<string, number>()
  let left = FINDINGS_KEPT
  for (const [metric, size] of [...sizes].sort(([, a], [, b]) => a - b)) {
    const share = Math.min(size, Math.floor(left / (sizes.size - shares.size)))
    shares.set(metric, share)
    left -= share
  }
  return shares
}

// The findings of a file stand together, so only its own few groups are searched.
function byName(findings: readonly Finding[]): FindingGroup[] {
  const groups: FindingGroup[] = []
  let ofFile: FindingGroup[] = []
  for (const { metric, what, source, file, count, insteadOf, name } of findings) {
    if (ofFile[0]?.file !== file || ofFile[0].source !== source) ofFile = []
    const same = ofFile.find(
      (each) => each.count === count && each.what === what && each.metric === metric && each.insteadOf === insteadOf,
    )
    if (same) same.names.push(name)
    else {
      const group = { metric, what, source, file, count, insteadOf, names: [name] }
      ofFile.push(group)
      groups.push(group)
    }
  }
  return groups
}
