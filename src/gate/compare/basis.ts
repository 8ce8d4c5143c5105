import { fileKey, parseFindingKey } from '../../model/finding.js'
import type { Measurement, Skip } from '../../model/measurement.js'
import { own } from '../../model/order.js'
import type { Change } from '../../model/report.js'
import { type Baseline, type BaselineSource, referenceLabel, rejectedFiles, scoringOf } from './baseline.js'
import { type SameFiles, sameFilesOf } from './same-files.js'
import { type Upgrade, upgradeOf } from './upgrade.js'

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
  upgrade: Upgrade | undefined
  /** After an upgrade, the tool answers as it did for the whole corpus. */
  isToolUnchanged: boolean
  has(type: Change['type']): boolean
  /** The findings in this file can be compared: it has the same content, and both sides read it. */
  isShared(source: string, file: string): boolean
  /** The corpus changed here: `edited` also where the baseline does not know its files. */
  corpusChangeIn(source: string, file: string): 'edited' | 'added' | undefined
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
    ...scoringChanges(baseline.scoring, scoringOf(measurement)),
  ]
  const upgrade = upgradeOf(baseline, measurement, { sameSources, newlyParsed, newlyRejected })
  const readsSameFiles = newlyParsed.size + newlyRejected.size === 0
  return {
    changes,
    sameSources,
    sameFiles,
    newlyParsed,
    newlyRejected,
    upgrade,
    isToolUnchanged: now.size === before.size && now.size === upgrade?.sameAnswers.length,
    has: (type) => changes.some((change) => change.type === type),
    isShared(source, file) {
      const inSameSource = sameSources.includes(source)
      if (inSameSource && readsSameFiles) return true
      const key = fileKey(source, file)
      // A tool that changed along with the upgrade may have been the one to miss what is in a newly parsed file.
      if (newlyParsed.has(key)) return upgrade?.otherAnswers.includes(source) ?? false
      return (inSameSource || sameFiles.files.has(key)) && !newlyRejected.has(key)
    },
    corpusChangeIn(source, file) {
      if (sameSources.includes(source) || sameFiles.files.has(fileKey(source, file))) return undefined
      const old = before.get(source)
      return old && (!old.hashes || Object.hasOwn(old.hashes, file)) ? 'edited' : 'added'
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

function scoringChanges(before: number, after: number): Change[] {
  return before === after ? [] : [{ type: 'scoring', before, after }]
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

function widerSkips({ skipped }: Baseline, measurement: Measurement, wasRead: (key: string) => boolean): Change[] {
  if (!skipped) return []
  return Object.entries(measurement.skipped ?? {}).flatMap(([rule, skip]): Change[] => {
    const before = own(skipped, rule) ?? 0
    const after = skip.count - newToBaseline(skip, wasRead)
    return after > before ? [{ type: 'skip', rule, before, after }] : []
  })
}

// What a rule skips in new files does not make it wider.
function newToBaseline({ files = {} }: Skip, wasRead: (key: string) => boolean): number {
  return Object.entries(files).reduce((sum, [key, count]) => sum + (wasRead(key) ? 0 : count), 0)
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
