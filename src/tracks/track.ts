import { z } from 'zod'
import type { ExplainedStep, Explanation, ShrinkTarget, Shrunk, StepsRequest } from '../model/explanation.js'
import type { Measurement, Score } from '../model/measurement.js'
import type { RunContext } from '../system/context.js'
import type { Turns } from '../system/process/turns.js'
import type { Arm } from '../tools/population.js'

/** One question with its own scoring, as plain data. Making one does no work. */
export interface Track {
  name: string
  language?: string
  options: TrackOptions
  populations: TrackPopulation[]
  /** Its session measures these too. They are held to nothing. */
  rivals?: TrackPopulation[]
  /** A run can list every file that its populations depend on. */
  hasKnownInputs?: boolean
  /** Does what all populations share, such as loading the corpus. Throws Unmeasured where this machine cannot. */
  open(context: RunContext): Promise<Session>
}

export interface TrackPopulation {
  name: string
  /** The id of every metric in its Score. Each becomes a test. */
  metrics: string[]
  /** It is a `perRepo` population, which `--no-index` leaves out. */
  perRepo: boolean
  /** Called before the session opens, where this population is the first to be measured. */
  prepare?: ((context: RunContext) => Promise<void>) | undefined
  /** The tool's code runs in threads of its own. */
  hasOwnThreads?: boolean | undefined
  /** Its session has a `probe`. */
  probed?: boolean
  /** In a release, those of its own track. */
  profiles?: string[] | undefined
}

export interface Session {
  measure(population: string, arm?: Arm): Promise<Score>
  /** For `vitest-recall explain`. A track without it is explained by its findings. */
  explain?(population: string, file: string | undefined): Promise<Explanation[]>
  /** In its place, for a track that edits its corpus. */
  explainSteps?(population: string, request: StepsRequest): Promise<ExplainedStep[]>
  shrink?(population: string, target: ShrinkTarget): Promise<Shrunk>
  /** Connects a population, so that `release()` can time two arms in interleaved pairs. */
  probe?(population: string, arm: Arm): Promise<Probe>
  /** Called when the suite's last test is done. */
  close?(): Promise<void>
}

export interface Probe {
  /** Runs a batch of requests, the same for the same index. It throws on any error. */
  round(index: number): Promise<void>
  close(): Promise<void>
}

/** A release. Its populations are measured on two arms, and held to the previous one instead of to floors. */
export interface ArmsTrack extends Omit<Track, 'open'> {
  /** It takes its own turns, since only its timings need the machine alone. */
  openArms(context: RunContext, turns: Turns): Promise<ArmsSession>
}

export interface ArmsSession {
  /** The previous arm's Measurement, then the next's. */
  measure(population: string): Promise<Omit<Measurement, 'suite' | 'population'>[]>
  close(): Promise<void>
}

/** What every track takes. */
export interface TrackOptions {
  /** The profiles that run this suite. By default, all do. */
  profiles?: string[]
  /** With `report`, a finding that is not in the ledger is listed and does not fail `nothing lost`. */
  ledger?: 'enforce' | 'report'
}

export const trackOptionsSchema = z.strictObject({
  profiles: z.array(z.string().min(1)).min(1).optional(),
  ledger: z.enum(['enforce', 'report']).optional(),
})

/** The body of a `describe`. It also carries its track, for `measure()` and `release()`. */
export interface Suite {
  (): void
  /** @internal */
  track: Track | ArmsTrack
}

/** With no `profiles`, a suite or population is in all of them. */
export function isInProfile({ profiles }: { profiles?: string[] | undefined }, profile: string): boolean {
  return profiles?.includes(profile) ?? true
}
