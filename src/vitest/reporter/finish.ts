import type { Report } from '../../model/report.js'
import { pruneCache } from '../../system/cache/prune.js'
import { shownPath } from '../../system/paths.js'
import { collectSuites } from './collect.js'
import { completenessOf, type RunFacts } from './completeness.js'
import { duplicateIds, gateRun } from './gate.js'
import { writeJobSummary } from './job-summary.js'
import { type JudgedSuite, judgeSuite } from './judge.js'
import { recordFloors } from './record.js'
import { attempt, corpusTestWarnings, type Remarks, remarkOnUnheld } from './remarks.js'
import { reportOf, writeReport } from './report.js'

/** A run whose files are written, ready to be printed. */
export interface FinishedRun extends Remarks {
  suites: JudgedSuite[]
  /** The ids of those whose floors this run wrote. */
  recorded?: string[]
  report: Report | undefined
}

/** The end of a run: collect, judge, record, gate, report. */
export async function finishRun(facts: RunFacts, isRerun: boolean): Promise<FinishedRun> {
  const { vitest, settings } = facts

  const runs = collectSuites(facts.modules)
  const completeness = await completenessOf(facts, runs)
  const remarks: Remarks = { notes: [], warnings: corpusTestWarnings(facts, runs), failures: duplicateIds(runs, settings) }
  const hasResults = runs.some(({ results }) => results.size > 0)

  const judged = runs.map((run) => judgeSuite(run, settings, !vitest.config.mergeReports))
  remarks.failures.push(...judged.flatMap(({ problem }) => problem ?? []))

  const shouldRecord = vitest.snapshot.options.updateSnapshot === 'all' && hasResults && remarks.failures.length === 0
  const recorded = shouldRecord ? await attempt(remarks, () => recordFloors(judged, facts, isRerun, remarks)) : undefined
  const suites = recorded ?? judged
  const hasSoundFloors = shouldRecord ? recorded !== undefined : remarks.failures.length === 0
  if (!vitest.config.watch) remarkOnUnheld(suites, remarks)

  gateRun(suites, completeness, settings, remarks)

  if (!hasResults) return { ...remarks, suites, report: undefined }
  const partial = completeness.partial ?? (hasSoundFloors ? undefined : 'its floors could not be read or written')
  const report = await attempt(remarks, () => reportOf(suites, facts, !partial))
  if (partial)
    remarks.notes.push(
      `No report was written to ${shownPath(settings.root, settings.reports)}/: this run is partial, since ${partial}.`,
    )
  else if (report) await attempt(remarks, () => remarks.notes.push(writeReport(report, settings)))

  pruneCache(settings.cacheDir)
  const written = suites.filter((suite) => !judged.includes(suite)).map(({ identity }) => identity.suite)
  const finished = { ...remarks, suites, recorded: written, report }
  await writeJobSummary(finished, facts)
  return finished
}
