import { isDeepStrictEqual } from 'node:util'
import { accept, type Refusal, retire, retiredKey } from '../floors/accept.js'
import type { Draft } from '../floors/draft.js'
import { type Standing, standingOf } from '../floors/standing.js'
import { flooredSuites, readStored, storedFiles } from '../floors/store.js'
import { blockingChanges } from '../floors/verdict.js'
import { RecallError } from '../model/errors.js'
import { groupBy } from '../model/order.js'
import { slug } from '../model/suite-id.js'
import { failureMessage, unknownMetricLines } from '../report/messages/failure.js'
import { draftLines } from '../report/messages/floor-edits.js'
import { changeText, hasSeveralSources, lossSummary } from '../report/messages/phrases.js'
import { type Block, list } from '../report/render/blocks.js'
import { findingItem } from '../report/sections/regressions.js'
import { writeFiles } from '../system/write.js'
import { isInProfile } from '../tracks/track.js'
import { measurementsOf, type SuiteRun } from '../vitest/reporter/collect.js'
import { duplicateIds } from '../vitest/reporter/gate.js'
import type { Settings } from '../vitest/settings.js'
import { complain, EXIT, type ExitCode, print, say } from './output.js'
import { findSuite, type ProjectOptions, resultsOf, settingsOf, withResults } from './project.js'

interface Taken {
  files: [string, string][]
  blocks: Block[]
  refusals: string[]
}

const LOSSES_SHOWN = 200

/** Writes nothing unless it can take every suite that it was asked for. */
export function acceptSuites(
  title: string | undefined,
  { reason, ...options }: ProjectOptions & { reason?: string },
): Promise<ExitCode> {
  const id = title === undefined ? undefined : slug(title)
  return withResults(options, { only: id === undefined ? undefined : [id], job: { type: 'measure' } }, (suites, opened) => {
    const { settings } = opened
    const [duplicate] = duplicateIds(suites, settings)
    if (duplicate) throw new RecallError(duplicate)
    const isGone =
      id !== undefined && !suites.some(({ identity }) => identity.suite === id) && flooredSuites(settings).includes(id)
    const chosen =
      id === undefined
        ? suites.filter(({ identity }) => isInProfile(identity, settings.profile))
        : isGone
          ? []
          : [findSuite(suites, id, settings.profile)]
    const taken = isGone
      ? [retireSuite(id, settings, reason)]
      : chosen.map((suite) => take(suite, settingsOf(suite, opened), reason, id !== undefined))
    if (taken.length === 0)
      throw new RecallError(`No recall suite is in the profile ${settings.profile}, so there is nothing to accept.`)
    const refusals = taken.flatMap((each) => each.refusals)
    if (refusals.length > 0) {
      complain([...refusals, 'Nothing was written.'].join('\n'))
      return EXIT.failed
    }
    const written = writeFiles(taken.flatMap(({ files }) => files))
    const blocks = taken.flatMap((each) => each.blocks)
    if (blocks.length > 0) print(blocks)
    if (written.length === 0) say('Nothing to take: the floors and ledgers already say what was measured.')
    return EXIT.ok
  })
}

function take(suite: SuiteRun, settings: Settings, reason: string | undefined, wasNamed: boolean): Taken {
  const { identity } = suite
  const unmeasured = [...suite.results.values()].every((result) => 'unmeasured' in result)
  if (unmeasured && !wasNamed)
    return {
      files: [],
      refusals: [],
      blocks: [{ type: 'message', text: `Left ${identity.suite} alone: it is unmeasured here.`, tone: 'warning' }],
    }
  resultsOf(suite, undefined)
  const stored = readStored(settings, identity.suite)
  const standings = measurementsOf(suite).flatMap((measurement) => (measurement.arm ? [] : standingOf(measurement, stored)))
  const [first] = standings
  if (!first)
    return {
      files: [],
      refusals: [],
      blocks: [{ type: 'message', text: `Left ${identity.suite} alone: a release comparison has no floors.` }],
    }
  const draft = accept(first, standings, { populations: identity.populations, profiles: identity.profiles }, reason)
  if (Array.isArray(draft))
    return { files: [], blocks: [], refusals: draft.map((refusal) => refusalText(identity.suite, refusal, standings)) }
  const files = storedFiles(settings, identity.suite, stored, draft.floors, draft.ledger)
  const changes = blockingChanges(first).map(
    (change): Block => ({ type: 'message', text: `Took for ${identity.suite}: ${changeText(change)}.` }),
  )
  const losses = standings.flatMap(({ measurement, comparison }) =>
    [...groupBy(comparison?.drift?.lost ?? [], ({ what }) => what).values()].map((same) => {
      const items = same.map((finding) => findingItem(finding, hasSeveralSources(measurement)))
      return list(`Took for ${identity.suite} > ${measurement.population}: ${lossSummary(same)}`, items, LOSSES_SHOWN, {
        tone: 'warning',
      })
    }),
  )
  const wrote: Block = { type: 'message', text: draftLines(stored.file, draft, stored.ledger).join('\n') }
  return {
    files,
    refusals: [],
    blocks: [...(files.length > 0 ? [...changes, ...losses, wrote] : []), ...setsLeftBehind(stored.file, draft)],
  }
}

// Without this, CI on another version says to run `accept`, and `accept` here says that there is nothing to take.
function setsLeftBehind(file: string, { floors, set }: Draft): Block[] {
  return floors.sets
    .filter((other) => other.corpus && other.profile === set.profile)
    .filter((other) => !isDeepStrictEqual([{ ...other.corpus }, { ...other.rules }], [{ ...set.corpus }, { ...set.rules }]))
    .map(({ reference, versions, recordedOn }) => ({
      type: 'message',
      tone: 'warning',
      text: `${file} also has a set for ${reference} ${versions}, with another corpus or other rules. It fails until you run accept on ${reference} ${recordedOn ?? versions} too.`,
    }))
}

// The file stays, with the reason, so that `check --base` can tell this from a deletion.
function retireSuite(id: string, settings: Settings, reason: string | undefined): Taken {
  const stored = readStored(settings, id)
  if (!reason)
    return { files: [], blocks: [], refusals: [`There is no suite ${id} any more. To remove its floors, add --reason "…".`] }
  const floors = { ...stored.floors, sets: [] }
  retire(floors, retiredKey.suite, reason)
  const text = `Removed the floors of ${id}. Delete ${stored.file} and its ledger once this change is merged.`
  return { files: storedFiles(settings, id, stored, floors, new Map()), blocks: [{ type: 'message', text }], refusals: [] }
}

function refusalText(suite: string, { code, population, metric }: Refusal, standings: Standing[]): string {
  const name = [suite, population, metric].filter(Boolean).join(' > ')
  const standing = standings.find(({ measurement }) => measurement.population === population)
  const shortfall = () => (standing && metric ? `\n${failureMessage(standing, metric, 'out of bounds')}` : '')
  const texts: Record<Refusal['code'], () => string> = {
    'tool errors': () => `errors are never accepted.\n${standing ? failureMessage(standing, '', 'tool errors') : ''}`,
    'unknown metric': () => (standing ? unknownMetricLines(standing).join('\n') : ''),
    unmeasured: () =>
      'it has floors and is unmeasured here, so they cannot move to the new basis. Accept on a machine that measures it.',
    'same denominator': () =>
      `a floor is never lowered to land a change, and the corpus, the rules and what the tool covers are no wider. Mend the tool.${shortfall()}`,
    'tool alone': () => `the tool's own losses, on what did not change, take it past its floor. Mend those first.${shortfall()}`,
    'needs reason': () =>
      `${population ? 'lowering or removing a floor' : 'leaving a profile'} needs --reason "…", which is stored for review.`,
  }
  return `${name}: ${texts[code]()}`
}
