import type { Measurement } from '../../model/measurement.js'
import type { Report } from '../../model/report.js'
import type { Block } from '../../report/render/blocks.js'
import { rerunBlocks } from '../../report/sections/rerun.js'
import { shownPath } from '../../system/paths.js'
import { collectSuites, measurementsOf } from './collect.js'
import { completenessOf, type RunFacts } from './completeness.js'
import { duplicateIds, gateRun } from './gate.js'
import { type JudgedSuite, judgeSuite } from './judge.js'
import { recordFloors } from './record.js'
import { attempt, corpusTestWarnings, type Remarks, remarkOnUnheld } from './remarks.js'
import { reportOf, writeReport } from './report.js'

/** What the reporter remembers between the runs of one watch session. */
export interface Memory {
  runs: number
  measurements: Map<string, Measurement>
}

/** A run whose files are written, ready to be printed. */
export interface FinishedRun extends Remarks {
  suites: JudgedSuite[]
  report: Report | undefined
  /** What changed since the last run of this watch session. */
  changes: Block[]
}

/** The end of a run: collect, judge, record, gate, report. */
export async function finishRun(facts: RunFacts, memory: Memory): Promise<FinishedRun> {
  const { vitest, settings } = facts

  const runs = collectSuites(facts.modules)
  const completeness = await completenessOf(facts, runs)
  const remarks: Remarks = { notes: [], warnings: corpusTestWarnings(facts, runs), failures: duplicateIds(runs, settings) }
  const hasResults = runs.some(({ results }) => results.size > 0)

  const judged = runs.map((run) => judgeSuite(run, settings))
  remarks.failures.push(...judged.flatMap(({ problem }) => problem ?? []))

  const shouldRecord = vitest.snapshot.options.updateSnapshot === 'all' && hasResults && remarks.failures.length === 0
  const recorded = shouldRecord ? await attempt(remarks, () => recordFloors(judged, facts, memory.runs > 0, remarks)) : undefined
  const suites = recorded ?? judged
  const hasSoundFloors = shouldRecord ? recorded !== undefined : remarks.failures.length === 0
  if (!vitest.config.watch) remarkOnUnheld(suites, remarks)

  gateRun(suites, completeness, settings, remarks)

  if (!hasResults) return { ...remarks, suites, report: undefined, changes: [] }
  const partial = completeness.partial ?? (hasSoundFloors ? undefined : 'its floors could not be read or written')
  const report = await attempt(remarks, () => reportOf(suites, facts, !partial))
  if (partial)
    remarks.notes.push(`This run is partial, since ${partial}. It leaves ${shownPath(settings.root, settings.reports)} alone.`)
  else if (report) await attempt(remarks, () => remarks.notes.push(writeReport(report, settings)))

  memory.runs += 1
  return { ...remarks, suites, report, changes: sinceLastRun(runs.flatMap(measurementsOf), memory) }
}

function sinceLastRun(measurements: Measurement[], memory: Memory): Block[] {
  return measurements.flatMap((measurement) => {
    const key = JSON.stringify([measurement.suite, measurement.population, measurement.arm])
    const before = memory.measurements.get(key)
    memory.measurements.set(key, measurement)
    return before ? rerunBlocks(before, measurement) : []
  })
}
