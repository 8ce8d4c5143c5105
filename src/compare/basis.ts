import { fileKey, parseFindingKey } from '../model/finding.js'
import type { Measurement } from '../model/measurement.js'
import { own } from '../model/order.js'
import type { Change } from '../model/report.js'
import { type Baseline, referenceLabel, rejectedFiles } from './baseline.js'

/** What differs between two measurements besides the tool, and so where they can still be compared. */
export interface Basis {
  changes: Change[]
  /** The sources whose content is the same on both sides. */
  sameSources: string[]
  /** By `fileKey`, within those sources. */
  newlyParsed: Set<string>
  newlyRejected: Set<string>
  has(type: Change['type']): boolean
  /** Both sides read this file, with the same content. */
  isShared(source: string, file: string): boolean
}

export function basisOf(baseline: Baseline, measurement: Measurement): Basis {
  const now = new Map(measurement.corpus.sources.map(({ name, version }) => [name, version]))
  const before = baseline.sources ? new Map([...baseline.sources].map(([name, { version }]) => [name, version])) : now
  const sameSources = [...now.keys()].filter((name) => before.get(name) === now.get(name))
  const inSameSource = (key: string) => sameSources.includes(parseFindingKey(key).source)
  const rejected = rejectedFiles(measurement)
  const wasRejected = baseline.rejected ?? rejected
  const newlyParsed = new Set([...wasRejected].filter((key) => !rejected.has(key) && inSameSource(key)))
  const newlyRejected = new Set([...rejected].filter((key) => !wasRejected.has(key) && inSameSource(key)))
  const changes: Change[] = [
    ...corpusChanges(before, now),
    ...ruleChanges(baseline.rules ?? measurement.rules, measurement.rules),
    ...widerSkips(baseline, measurement, (key) => inSameSource(key) && !newlyParsed.has(key)),
    ...referenceChanges(baseline, measurement, newlyParsed, newlyRejected),
  ]
  return {
    changes,
    sameSources,
    newlyParsed,
    newlyRejected,
    has: (type) => changes.some((change) => change.type === type),
    isShared: (source, file) =>
      sameSources.includes(source) && !newlyParsed.has(fileKey(source, file)) && !newlyRejected.has(fileKey(source, file)),
  }
}

/** Between two maps from each source's name to its version. */
export function corpusChanges(before: Map<string, string>, after: Map<string, string>): Change[] {
  return differences(before, after).map(([source, was, is]) => ({ type: 'corpus', source, before: was, after: is }))
}

export function ruleChanges(before: Measurement['rules'], after: Measurement['rules']): Change[] {
  return differences(spelled(before), spelled(after)).map(([rule, was, is]) => ({ type: 'rules', rule, before: was, after: is }))
}

function spelled(rules: Measurement['rules']): Map<string, string> {
  return new Map(Object.entries(rules).map(([rule, value]) => [rule, String(value)]))
}

function differences(
  before: Map<string, string>,
  after: Map<string, string>,
): [string, string | undefined, string | undefined][] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .filter((key) => before.get(key) !== after.get(key))
    .map((key) => [key, before.get(key), after.get(key)])
}

// What a rule skips in new files does not make it wider.
function widerSkips({ skipped }: Baseline, measurement: Measurement, wasRead: (key: string) => boolean): Change[] {
  if (!skipped) return []
  return Object.entries(measurement.skipped ?? {}).flatMap(([rule, { count, files = {} }]): Change[] => {
    const after = Object.entries(files).reduce((left, [key, inFile]) => (wasRead(key) ? left : left - inFile), count)
    const before = own(skipped, rule) ?? 0
    return after > before ? [{ type: 'skip', rule, before, after }] : []
  })
}

function referenceChanges(
  baseline: Baseline,
  measurement: Measurement,
  newlyParsed: Set<string>,
  newlyRejected: Set<string>,
): Change[] {
  const after = referenceLabel(measurement.reference)
  const before = baseline.reference ?? after
  // Another version may draw the line of valid syntax elsewhere. Any other loss of a file shrinks the truth unseen.
  const unexplained = (measurement.rejected ?? []).filter(
    ({ source, file, reason }) => newlyRejected.has(fileKey(source, file)) && (before === after || reason !== 'syntax error'),
  )
  const changes: Change[] = []
  if (before !== after || newlyParsed.size + newlyRejected.size > 0) {
    changes.push({ type: 'reference', before, after, newlyParsed: newlyParsed.size, newlyRejected: newlyRejected.size })
  }
  if (unexplained.length > 0)
    changes.push({ type: 'rejected', files: unexplained.map(({ file, reason }) => `${file} (${reason})`) })
  return changes
}
