import { sumOfHashes } from '../../model/answers.js'
import { fileKey } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { own } from '../../model/order.js'
import { type Baseline, referenceLabel, scoringOf } from './baseline.js'

/** Our scoring or the reference's version is not the baseline's. The hashes of the answers say whose a difference is. */
export interface Upgrade {
  of: 'scoring' | 'reference'
  /** The sources for which the tool answers as it did, so that a difference is not its own. */
  sameAnswers: string[]
  /** Those for which it answers otherwise. Of a source in neither list, nothing is known. */
  otherAnswers: string[]
}

interface Files {
  sameSources: readonly string[]
  newlyParsed: ReadonlySet<string>
  newlyRejected: ReadonlySet<string>
}

export function upgradeOf(baseline: Baseline, measurement: Measurement, files: Files): Upgrade | undefined {
  const reference = referenceLabel(measurement.reference)
  const hasOtherScoring = baseline.scoring !== scoringOf(measurement)
  if (!hasOtherScoring && (baseline.reference ?? reference) === reference) return undefined
  const outcomes = files.sameSources.map((source) => ({ source, isSame: answersAlike(source, baseline, measurement, files) }))
  return {
    of: hasOtherScoring ? 'scoring' : 'reference',
    sameAnswers: outcomes.filter(({ isSame }) => isSame === true).map(({ source }) => source),
    otherAnswers: outcomes.filter(({ isSame }) => isSame === false).map(({ source }) => source),
  }
}

/** Undefined where the hashes cannot tell. */
function answersAlike(source: string, baseline: Baseline, { answers }: Measurement, files: Files): boolean | undefined {
  const byFile = own(answers, source)
  if (!baseline.answers || !byFile) return undefined
  const askedBefore = Object.entries(byFile).filter(([file]) => !files.newlyParsed.has(fileKey(source, file)))
  if (sumOfHashes(askedBefore.map(([, hash]) => hash)) === own(baseline.answers, source)) return true
  // The recorded hash takes in a file that the tool is no longer asked about.
  const isByFile = Object.keys(byFile).some((file) => file !== '')
  return isByFile && [...files.newlyRejected].some((key) => key.startsWith(fileKey(source, ''))) ? undefined : false
}
