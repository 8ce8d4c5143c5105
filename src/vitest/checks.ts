import { type Standing, standingOf } from '../floors/standing.js'
import { readStored, type Stored } from '../floors/store.js'
import { verdictFor } from '../floors/verdict.js'
import type { Measurement } from '../model/measurement.js'
import { own } from '../model/order.js'
import { failureMessage, skipNote, whyNotEnforced } from '../report/messages/failure.js'
import { inertLines } from '../report/render/plain.js'
import type { TrackOptions } from '../tracks/track.js'
import type { Settings } from './settings.js'

/** How a test ends, with what it says. */
export type Ending = { status: 'passed' } | { status: 'skipped' | 'failed'; message: string }

/** Decides one suite's tests from its floors. */
export interface Judge {
  measured(measurements: Measurement[], check: string, updating: boolean): Ending
  unmeasured(population: string, reason: string): Ending
}

/** Throws if the floors cannot be read. */
export function floorsJudge(suite: string, options: TrackOptions, settings: Settings): Judge {
  const stored = readStored(settings, suite)
  const standings = new WeakMap<Measurement, Standing>()
  return {
    measured([measurement], check, updating) {
      if (!measurement) return { status: 'failed', message: 'Nothing was measured.' }
      const standing = standings.get(measurement) ?? standingOf(measurement, stored)
      standings.set(measurement, standing)
      return endingOf(standing, check, options, settings.requireReference && !updating, updating)
    },
    unmeasured(population, reason) {
      if (!settings.requireReference || !isRequired(stored, population))
        return { status: 'skipped', message: inertLines([`unmeasured: ${reason}`]) }
      return {
        status: 'failed',
        message: inertLines(`${suite} > ${population} is unmeasured, and requireReference is on: ${reason}`),
      }
    },
  }
}

export function endingOf(standing: Standing, check: string, options: TrackOptions, required: boolean, updating = false): Ending {
  const verdict = verdictFor(standing, check, options.ledger)
  if (verdict.status === 'passed') return verdict
  if (verdict.status === 'failed') return { status: 'failed', message: failureMessage(standing, check, verdict.code) }
  if (verdict.code === 'not enforced' && required) {
    return {
      status: 'failed',
      message: inertLines([`floors not enforced, and requireReference is on: ${whyNotEnforced(standing)}.`]),
    }
  }
  const isFirst = updating && ['not enforced', 'no floor', 'no ledger'].includes(verdict.code)
  return {
    status: 'skipped',
    message: isFirst ? 'nothing to hold it to yet; -u records it' : skipNote(standing, check, verdict.code),
  }
}

/** A population with no floors is optional, but a suite with none would pass on nothing. */
function isRequired({ floors }: Stored, population: string): boolean {
  return floors.sets.length === 0 || floors.sets.some((set) => own(set.populations, population))
}
