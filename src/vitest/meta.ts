import type { ExplainedStep, Explanation, Shrunk } from '../model/explanation.js'
import type { Measurement } from '../model/measurement.js'
import type { TrackOptions } from '../tracks/track.js'

/** Declared on every test, so it survives filters, skips and a merge. */
export interface Identity extends TrackOptions {
  suite: string
  /** Tells two suites of one file apart. */
  ordinal: number
  track: string
  language?: string | undefined
  populations: string[]
  rivals: string[]
  hasKnownInputs: boolean
  /** Unset on the one test that stands for a suite which this run leaves out. */
  population?: string
  check?: string
}

export type Outcome =
  | { measurements: Measurement[] }
  | { unmeasured: string }
  | { failed: string }
  | { explanations: Explanation[] }
  | { steps: ExplainedStep[] }
  | { shrunk: Shrunk }

/** Set by the first of a population's tests to run. */
export type Result = Outcome & {
  /** Files and folders whose change should rerun the suite. */
  inputs: string[]
  /** Folders that hold a corpus. */
  corpusFolders: string[]
}

declare module 'vitest' {
  interface TaskMeta {
    recall?: Identity
    /** A Result as JSON, without its findings: one string crosses processes several times faster than its objects. */
    recallResult?: string
    /** For each of its measurements, the findings in compressed batches. */
    recallFindings?: string[][]
    /** Its Drift from the ledger as JSON, so that the reporter need not read that again. */
    recallDrift?: string
  }
}
