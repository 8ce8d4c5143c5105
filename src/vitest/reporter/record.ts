import { changedFiles } from '../../gate/floors/store.js'
import { type Hindrance, update } from '../../gate/floors/update.js'
import { ignoredFloorsWarnings, writeSuites } from '../../gate/floors/write.js'
import { evidentSuccessors, turnoverOf } from '../../gate/verdict/successors.js'
import { hindranceText, recordingLines } from '../../report/messages/floor-edits.js'
import { recordCommand } from '../../system/packages/workspace.js'
import type { RunFacts } from './completeness.js'
import { floorsJudgements, type JudgedSuite, judgeSuite } from './judge.js'
import type { Remarks } from './remarks.js'

/** No test fails for these, and a first `-u` that records nothing must not end green. */
const FAILS_THE_RUN: Hindrance[] = ['parser crashed', 'too many rejected', 'replaced population']

/** What `-u` does. Returns the suites as the next run will judge them, so that this report is the one that it gives. */
export async function recordFloors(
  suites: JudgedSuite[],
  facts: RunFacts,
  isRerun: boolean,
  remarks: Remarks,
): Promise<JudgedSuite[]> {
  const barred = whyBarred(facts, isRerun)
  if (barred) {
    remarks.notes.push(`Floors are never written from ${barred}: use \`${recordCommand()}\`.`)
    return suites
  }
  const { settings } = facts
  const writes = new Map<JudgedSuite, { files: [string, string][]; lines: string[] }>()
  for (const suite of suites) {
    const { identity, stored } = suite
    const judgements = floorsJudgements(suite)
    const [first] = judgements
    if (!stored || !first) continue
    const recording = update(judgements, identity)
    if (typeof recording === 'string') {
      const text = hindranceText(stored.file, first.measurement, recording)
      if (FAILS_THE_RUN.includes(recording)) remarks.failures.push(text)
      else remarks.notes.push(text)
      continue
    }
    const files = changedFiles(settings, identity.suite, stored, recording)
    const successors = evidentSuccessors(turnoverOf(stored.floors, identity.populations))
    if (files.length > 0) writes.set(suite, { files, lines: recordingLines(first.stored, recording, successors) })
  }
  writeSuites(
    Array.from(writes, ([{ identity }, { files }]) => ({ folders: settings, suite: identity.suite, files })),
    settings.cacheDir,
  )
  remarks.warnings.push(
    ...(await ignoredFloorsWarnings(
      settings,
      suites.map(({ identity }) => identity.suite),
    )),
  )
  remarks.notes.push(...[...writes.values()].flatMap(({ lines }) => lines))
  return suites.map((suite) => (writes.has(suite) ? judgeSuite(suite, settings) : suite))
}

function whyBarred({ reason, vitest }: RunFacts, isRerun: boolean): string | undefined {
  if (reason === 'interrupted') return 'an interrupted run'
  if (vitest.config.shard) return 'a shard'
  return isRerun ? 'a watch rerun' : undefined
}
