import { RecallError } from '../model/errors.js'
import type { Score } from '../model/measurement.js'
import { hasErrors } from '../model/metric.js'
import { own } from '../model/order.js'
import { PACKAGE, RELEASE, regressionName, UNBUILT } from '../model/release.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/files/hash.js'
import type { Turns } from '../system/process/turns.js'
import type { ArmsSession, Session, Track } from '../tracks/track.js'
import { installArm } from './arm.js'
import { ARMS, type Both, both } from './both.js'
import type { ReleaseSetup } from './options.js'
import { scorePackage } from './package.js'
import { scoreArms, withLatency } from './scores.js'

/** Installs both arms. All populations share them, and both arms share each track's corpus and reference. */
export async function openRelease(setup: ReleaseSetup, context: RunContext, turns: Turns): Promise<ArmsSession> {
  const installed = await turns.shared(async () => {
    const previous = await installArm('previous', setup, context)
    const next = await installArm('next', setup, context).catch((error) => {
      previous.remove()
      throw error
    })
    return { previous, next }
  })
  const arms = both((name) => installed[name].arm)
  // From the archives: a run can be repeated, and no one order, with whatever bias it has, serves every release.
  const seed = Number.parseInt(
    digest(
      ARMS.map((name) => installed[name].archive.sha256),
      6,
    ),
    16,
  )
  const timer = { context, turns, seed }
  const sessions = new Map<Track, Promise<Session>>()

  const scoreTrack = async (track: Track, population: string) => {
    const { session, scores } = await turns.shared(async () => {
      const opening = sessions.get(track) ?? track.open(context)
      sessions.set(track, opening)
      return { session: await opening, scores: await scoreArms(await opening, population, arms) }
    })
    const probe = session.probe?.bind(session, population)
    return probe ? withLatency(scores, (name) => probe(arms[name]), timer) : scores
  }

  const labelled = (scores: Both<Score>, population: string, { name, language }: Pick<Track, 'name' | 'language'>) => {
    const prefix = regressionName(population, '')
    const waived = Object.entries(setup.waive).filter(([each]) => each.startsWith(prefix))
    const waivers = Object.fromEntries(waived.map(([each, reason]) => [each.slice(prefix.length), reason]))
    return ARMS.map((arm) => ({
      arm,
      track: name,
      language,
      ...withUnbuilt(scores[arm], installed[arm].unbuilt),
      ...(arm === 'next' && waived.length > 0 && { waivers }),
    }))
  }

  return {
    async measure(population) {
      if (population === PACKAGE) return labelled(await scorePackage(installed, setup, timer), population, { name: RELEASE })
      const [key = '', ...rest] = population.split('/')
      const track = own(setup.tracks, key)
      if (!track) throw new RecallError(`The release has no population ${population}.`)
      return labelled(await scoreTrack(track, rest.join('/')), population, track)
    },
    async close() {
      await Promise.allSettled([...sessions.values()].map(async (opening) => (await opening).close?.()))
      for (const name of ARMS) installed[name].remove()
    },
  }
}

/** Where an arm has errors, its skipped install scripts are the likeliest cause. */
function withUnbuilt(score: Score, unbuilt: readonly string[]): Score {
  if (!hasErrors(score) || unbuilt.length === 0) return score
  return { ...score, provenance: { ...score.provenance, [UNBUILT]: unbuilt.join(', ') } }
}
