import { isDeepStrictEqual } from 'node:util'
import { type AcceptOptions, accept } from '../gate/floors/accept.js'
import type { Recording } from '../gate/floors/recording.js'
import { retire, retiredKey } from '../gate/floors/retired.js'
import { changedFiles, flooredSuites, readStored } from '../gate/floors/store.js'
import { ignoredFloorsWarnings, type SuiteFiles, writeSuites } from '../gate/floors/write.js'
import type { FloorsJudgement } from '../gate/verdict/against-floors.js'
import { carriedOver } from '../gate/verdict/successors.js'
import { RecallError } from '../model/errors.js'
import type { Finding } from '../model/finding.js'
import { groupBy } from '../model/order.js'
import { slug } from '../model/suite-id.js'
import { recordingLines } from '../report/messages/floor-edits.js'
import { changeText, hasSeveralSources, lossSummary } from '../report/messages/phrases.js'
import { refusalText } from '../report/messages/refusals.js'
import { type Block, list } from '../report/render/blocks.js'
import { findingItem } from '../report/sections/regressions.js'
import { isInProfile } from '../tracks/track.js'
import { measurementsOf, type SuiteRun } from '../vitest/reporter/collect.js'
import { duplicateIds } from '../vitest/reporter/gate.js'
import type { Settings } from '../vitest/settings.js'
import { complain, EXIT, type ExitCode, print, say } from './output.js'
import { findSuite, type Opened, type ProjectOptions, resultsOf, settingsOf, withResults } from './project.js'

/** What `accept` would write and say for one suite, or why it refuses. */
interface Taken {
  write?: SuiteFiles
  blocks?: Block[]
  refusals?: string[]
}

const LOSSES_SHOWN = 200

/** Writes nothing unless it can take every suite that it was asked for. */
export function acceptSuites(title: string | undefined, given: ProjectOptions & AcceptOptions): Promise<ExitCode> {
  const { reason, lower, ...options } = given
  if (lower && !reason) throw new RecallError('--lower needs --reason "…", which is stored beside the floor for review.')
  const id = title === undefined ? undefined : slug(title)
  return withResults(options, { only: id === undefined ? undefined : [id], job: { type: 'measure' } }, async (suites, opened) => {
    const taken = takeAll(id, suites, opened, { reason, lower })
    const refusals = taken.flatMap((each) => each.refusals ?? [])
    if (refusals.length > 0) {
      complain([...refusals, 'Nothing was written.'].join('\n'))
      return EXIT.failed
    }
    const written = taken.flatMap(({ write }) => (write?.files.length ? write : []))
    writeSuites(written, opened.settings.cacheDir)
    const blocks = taken.flatMap((each) => each.blocks ?? [])
    for (const same of groupBy(written, ({ folders }) => folders.floors).values()) {
      const warnings = await ignoredFloorsWarnings(
        same[0].folders,
        same.map(({ suite }) => suite),
      )
      blocks.push(...warnings.map((text): Block => ({ type: 'message', text, tone: 'warning' })))
    }
    if (blocks.length > 0) print(blocks)
    if (written.length === 0) say('Nothing to accept: the floors and ledgers already say what was measured.')
    return EXIT.ok
  })
}

function takeAll(id: string | undefined, suites: SuiteRun[], opened: Opened, options: AcceptOptions): Taken[] {
  const { settings } = opened
  const [duplicate] = duplicateIds(suites, settings)
  if (duplicate) throw new RecallError(duplicate)
  if (id !== undefined) {
    const isGone = !suites.some(({ identity }) => identity.suite === id) && flooredSuites(settings).includes(id)
    if (isGone) return [retireSuite(id, settings, options.reason)]
    const suite = findSuite(suites, id, settings.profile)
    return [take(suite, settingsOf(suite, opened), options)]
  }
  const inProfile = suites.filter(({ identity }) => isInProfile(identity, settings.profile))
  if (inProfile.length === 0)
    throw new RecallError(`No recall suite is in the profile ${settings.profile}, so there is nothing to accept.`)
  return inProfile.map((suite) => {
    const isUnmeasured = [...suite.results.values()].every((result) => 'unmeasured' in result)
    if (!isUnmeasured) return take(suite, settingsOf(suite, opened), options)
    return {
      blocks: [{ type: 'message', text: `Did not update ${suite.identity.suite}: it is unmeasured here.`, tone: 'warning' }],
    }
  })
}

function take(suite: SuiteRun, settings: Settings, options: AcceptOptions): Taken {
  const id = suite.identity.suite
  // It throws if a population failed, or if none was measured.
  resultsOf(suite, undefined)
  const [first, ...others] = measurementsOf(suite.results).filter(({ arm }) => !arm)
  if (!first) return { blocks: [{ type: 'message', text: `Did not update ${id}: a release comparison has no floors.` }] }
  const stored = readStored(settings, id)
  const { judgements, successors, recording, refusals } = accept([first, ...others], stored, suite.identity, options)
  if (refusals.length > 0) return { refusals: refusals.map((refusal) => refusalText(id, refusal, judgements)) }
  const files = changedFiles(settings, id, stored, recording)
  const leftBehind = setsLeftBehind(stored.file, recording)
  if (files.length === 0) return { blocks: leftBehind }
  const changes = (judgements[0]?.blocking ?? []).map(
    (change): Block => ({ type: 'message', text: `Accepted for ${id}: ${changeText(change)}.` }),
  )
  const wrote = recordingLines(carriedOver(stored, successors), recording, successors).join('\n')
  return {
    write: { folders: settings, suite: id, files },
    blocks: [...changes, ...judgements.flatMap(lossBlocks), { type: 'message', text: wrote }, ...leftBehind],
  }
}

/** Every new finding that is taken. Those of an edited file are never cut short, as a loss among them shows nowhere else. */
function lossBlocks({ measurement, comparison }: FloorsJudgement): Block[] {
  const { lost = [], inEditedFiles = [], inAddedFiles = [] } = comparison?.drift ?? {}
  const lists = (findings: Finding[], where: string, most: number) =>
    [...groupBy(findings, ({ what }) => what).values()].map((same) => {
      const items = same.map((finding) => findingItem(finding, hasSeveralSources(measurement)))
      const summary = lossSummary(same, findings !== inAddedFiles)
      return list(`Accepted for ${measurement.suite} > ${measurement.population}${where}: ${summary}`, items, most, {
        tone: 'warning',
      })
    })
  return [
    ...lists(lost, '', LOSSES_SHOWN),
    ...lists(inEditedFiles, ', in edited files', inEditedFiles.length),
    ...lists(inAddedFiles, ', in added files', LOSSES_SHOWN),
  ]
}

// Without this, CI on another version says to run `accept`, and `accept` here says that there is nothing to take.
function setsLeftBehind(file: string, { floors, set }: Recording): Block[] {
  return floors.sets
    .filter((other) => other.corpus && other.profile === set.profile)
    .filter((other) => !isDeepStrictEqual([{ ...other.corpus }, { ...other.rules }], [{ ...set.corpus }, { ...set.rules }]))
    .map(({ reference, versions, recordedOn }) => ({
      type: 'message',
      tone: 'warning',
      text: `${file} also has floors for ${reference} ${versions}, on another corpus or other rules. They fail until you run accept on ${reference} ${recordedOn ?? versions} too.`,
    }))
}

// The file stays, with the reason, so that `check --base` can tell this from a deletion.
function retireSuite(id: string, settings: Settings, reason: string | undefined): Taken {
  if (!reason) return { refusals: [`There is no suite ${id} any more. To remove its floors, add --reason "…".`] }
  const stored = readStored(settings, id)
  const floors = { ...stored.floors, sets: [] }
  retire(floors, retiredKey.suite, reason)
  const text = `Removed the floors of ${id}. Delete ${stored.file} and the files beside it of that name once this change is merged.`
  const files = changedFiles(settings, id, stored, { ...stored, floors })
  return { write: { folders: settings, suite: id, files }, blocks: [{ type: 'message', text }] }
}
