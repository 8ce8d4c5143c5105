import { raise } from '../../floors/raise.js'
import { storedFiles } from '../../floors/store.js'
import { blockingChanges } from '../../floors/verdict.js'
import { isRecallError } from '../../model/errors.js'
import type { Measurement } from '../../model/measurement.js'
import { hasErrors } from '../../model/metric.js'
import type { Report } from '../../model/report.js'
import { plural } from '../../report/messages/figures.js'
import { draftLines, hindranceText } from '../../report/messages/floor-edits.js'
import type { Block } from '../../report/render/blocks.js'
import { rerunBlocks } from '../../report/sections/rerun.js'
import { isInside, shownPath } from '../../system/paths.js'
import { writeFiles } from '../../system/write.js'
import { assess, reportOf } from './assess.js'
import { gather, measurementsOf } from './collect.js'
import { extentOf, type RunFacts } from './completeness.js'
import { type Assessed, duplicateIds, gaps, unreported } from './gate.js'

/** What the reporter remembers between the runs of one watch session. */
export interface Memory {
  runs: number
  measurements: Map<string, Measurement>
}

/** What a run comes to, once its files are written. */
export interface Conclusion {
  suites: Assessed[]
  report: Report | undefined
  /** What changed since the last run of this watch session. */
  changes: Block[]
  notes: string[]
  warnings: string[]
  /** Each fails the run. */
  failures: string[]
}

export async function conclude(facts: RunFacts, memory: Memory): Promise<Conclusion> {
  const { vitest, settings } = facts
  const runs = gather(facts.modules)
  const extent = await extentOf(facts, runs)
  const duplicates = duplicateIds(runs, settings)
  const result: Conclusion = {
    suites: [],
    report: undefined,
    changes: [],
    notes: [],
    warnings: corpusTests(facts, runs),
    failures: [...duplicates],
  }
  const guarded = async (work: () => void | Promise<void>) => {
    try {
      await work()
    } catch (error) {
      if (!isRecallError(error)) throw error
      result.failures.push(error.message)
    }
  }
  const assessAll = () => runs.map((run) => assess(run, settings, (message) => result.failures.push(message)))
  result.suites = assessAll()
  const hasResults = runs.some(({ results }) => results.size > 0)
  if (hasResults && vitest.snapshot.options.updateSnapshot === 'all' && result.failures.length === 0) {
    const barred =
      facts.reason === 'interrupted'
        ? 'an interrupted run'
        : vitest.config.shard
          ? 'a shard'
          : memory.runs > 0
            ? 'a watch rerun'
            : undefined
    if (barred) result.notes.push(`Floors are never written from ${barred}: use \`vitest run -u\`.`)
    else await guarded(() => void result.notes.push(...update(result.suites, facts)))
    // From the files as they now are, so that this report is the one that the next run gives.
    if (!barred) result.suites = assessAll()
  }
  if (!vitest.config.watch) result.notes.push(...result.suites.flatMap(unheldGains))
  const isSound = result.failures.length === 0
  if (!extent.filtered) {
    ;(settings.requireReference ? result.failures : result.warnings).push(...gaps(result.suites, extent, settings))
    result.failures.push(...unreported(result.suites))
  }
  if (!hasResults) return result
  memory.runs += 1
  result.changes = sinceLastRun(runs.flatMap(measurementsOf), memory)
  const partial = extent.partial ?? (isSound ? undefined : 'its floors could not be read or written')
  await guarded(async () => {
    result.report = reportOf(result.suites, settings, vitest.version, !partial)
    if (partial)
      return void result.notes.push(
        `This run is partial, since ${partial}. It leaves ${shownPath(settings.root, settings.reports)} alone.`,
      )
    const files = (await import('../../report/files.js')).reportFiles(settings.reports, result.report, {
      misses: settings.request.misses ?? settings.misses,
      embedSource: settings.embedSource,
    })
    writeFiles(files)
    result.notes.push(`Report: ${files.map(([path]) => shownPath(settings.root, path)).join(', ')}`)
  })
  return result
}

function update(suites: readonly Assessed[], { settings }: RunFacts): string[] {
  const files: [string, string][] = []
  const notes = suites.flatMap(({ identity, stored, standings }) => {
    if (!stored) return []
    const draft = raise(standings, identity.profiles)
    if (typeof draft === 'string') return hindranceText(stored.file, identity.suite, draft)
    const changed = storedFiles(settings, identity.suite, stored, draft.floors, draft.ledger)
    files.push(...changed)
    return changed.length > 0 ? draftLines(stored.file, draft, stored.ledger) : []
  })
  writeFiles(files)
  return notes
}

// While its line is in the ledger, a gain can be lost again with every test green.
function unheldGains({ standings }: Assessed): string[] {
  return standings.flatMap((standing) => {
    const { suite, population } = standing.measurement
    const gained = standing.comparison?.drift?.gained.length ?? 0
    if (gained === 0 || hasErrors(standing.measurement) || blockingChanges(standing).length > 0) return []
    return `${suite} > ${population} no longer needs ${plural(gained, 'ledger line')}. To hold that gain, run \`vitest run -u\`.`
  })
}

function sinceLastRun(measurements: Measurement[], memory: Memory): Block[] {
  return measurements.flatMap((measurement) => {
    const key = JSON.stringify([measurement.suite, measurement.population, measurement.arm])
    const before = memory.measurements.get(key)
    memory.measurements.set(key, measurement)
    return before ? rerunBlocks(before, measurement) : []
  })
}

function corpusTests({ modules, settings }: RunFacts, runs: ReturnType<typeof gather>): string[] {
  const folders = new Set(runs.flatMap(({ results }) => [...results.values()].flatMap(({ corpusFolders }) => corpusFolders)))
  return [...folders].flatMap((folder) => {
    const collected = modules.filter(
      ({ moduleId }) => isInside(folder, moduleId) && !runs.some(({ module }) => module.moduleId === moduleId),
    )
    const shown = shownPath(settings.root, folder)
    if (collected.length === 0 || shown === '.') return []
    return `Vitest ran ${collected.length} of the corpus's own test files, from ${shown}. Add ${JSON.stringify(`${shown}/**`)} to \`test.exclude\`.`
  })
}
