import { fileKey, parseFindingKey } from '../model/finding.js'
import { type Measurement, RECOUNTED_IN, type Skip } from '../model/measurement.js'
import { own } from '../model/order.js'
import type { Change } from '../model/report.js'
import { type Baseline, type BaselineSource, referenceLabel, rejectedFiles, scoringOf } from './baseline.js'
import { type SameFiles, sameFilesOf } from './same-files.js'

/** What differs between two measurements besides the tool, and so where they can still be compared. */
export interface Basis {
  changes: Change[]
  /** The sources whose content is the same on both sides. */
  sameSources: string[]
  /** What is the same in the other sources. */
  sameFiles: SameFiles
  /** By `fileKey`, of the files whose content is the same. */
  newlyParsed: Set<string>
  newlyRejected: Set<string>
  /** Between the two, our scoring changed what this track's ratios divide by. */
  recounted: boolean
  has(type: Change['type']): boolean
  /** Both sides read this file, with the same content. */
  isShared(source: string, file: string): boolean
}

export function basisOf(baseline: Baseline, measurement: Measurement): Basis {
  const now = new Map<string, BaselineSource>(measurement.corpus.sources.map((source) => [source.name, source]))
  const before = baseline.sources ?? now
  const sameSources = [...now.keys()].filter((name) => before.get(name)?.version === now.get(name)?.version)
  const sameFiles = sameFilesOf(before, now)
  const isUnchanged = (key: string) => sameFiles.files.has(key) || sameSources.includes(parseFindingKey(key).source)

  const rejected = rejectedFiles(measurement)
  const wasRejected = new Set([...(baseline.rejected ?? rejected)].map((key) => sameFiles.moved.get(key) ?? key))
  const newlyParsed = new Set([...wasRejected].filter((key) => !rejected.has(key) && isUnchanged(key)))
  const newlyRejected = new Set([...rejected].filter((key) => !wasRejected.has(key) && isUnchanged(key)))

  const changes: Change[] = [
    ...corpusChanges(versionsOf(before), versionsOf(now)),
    ...ruleChanges(baseline.rules ?? measurement.rules, measurement.rules),
    ...widerSkips(baseline, measurement, (key) => isUnchanged(key) && !newlyParsed.has(key)),
    ...referenceChanges(baseline, measurement, newlyParsed, newlyRejected),
  ]
  const recountedIn = own(RECOUNTED_IN, measurement.track) ?? 1
  const readsSameFiles = newlyParsed.size + newlyRejected.size === 0
  return {
    changes,
    sameSources,
    sameFiles,
    newlyParsed,
    newlyRejected,
    recounted: baseline.scoring < recountedIn && recountedIn <= scoringOf(measurement),
    has: (type) => changes.some((change) => change.type === type),
    isShared(source, file) {
      const inSameSource = sameSources.includes(source)
      if (inSameSource && readsSameFiles) return true
      const key = fileKey(source, file)
      return (inSameSource || sameFiles.files.has(key)) && !newlyParsed.has(key) && !newlyRejected.has(key)
    },
  }
}

/** Between two maps from each source's name to its version. */
export function corpusChanges(before: Map<string, string>, after: Map<string, string>): Change[] {
  return differences(before, after).map(([source, was, is]) => ({ type: 'corpus', source, before: was, after: is }))
}

export function ruleChanges(before: Measurement['rules'], after: Measurement['rules']): Change[] {
  return differences(spelled(before), spelled(after)).map(([rule, was, is]) => ({ type: 'rules', rule, before: was, after: is }))
}

function versionsOf(sources: Map<string, BaselineSource>): Map<string, string> {
  return new Map([...sources].map(([name, { version }]) => [name, version]))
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

function widerSkips({ skipped, scoring }: Baseline, measurement: Measurement, wasRead: (key: string) => boolean): Change[] {
  if (!skipped) return []
  return Object.entries(measurement.skipped ?? {}).flatMap(([rule, skip]): Change[] => {
    const before = own(skipped, rule) ?? 0
    const after = skip.count - newToBaseline(skip, scoring, wasRead)
    return after > before ? [{ type: 'skip', rule, before, after }] : []
  })
}

// What a rule skips in new files, or of what only newer scoring counts, does not make it wider.
function newToBaseline({ files = {}, since = {} }: Skip, scoring: number, wasRead: (key: string) => boolean): number {
  const inNewFiles = Object.entries(files).filter(([key]) => !wasRead(key))
  const byNewerScoring = Object.entries(since).filter(([revision]) => Number(revision) > scoring)
  return [...inNewFiles, ...byNewerScoring].reduce((sum, [, count]) => sum + count, 0)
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
