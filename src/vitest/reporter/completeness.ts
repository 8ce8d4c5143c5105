import picomatch from 'picomatch'
import type { TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { shownPath } from '../../system/paths.js'
import { isInProfile } from '../../tracks/track.js'
import type { Settings } from '../settings.js'
import type { SuiteRun } from './collect.js'

export interface RunFacts {
  vitest: Vitest
  settings: Settings
  projects: readonly TestProject[]
  specifications: readonly TestSpecification[]
  modules: readonly TestModule[]
  reason: TestRunEndReason
}

/** How much of the recall suites a run covered. */
export interface Extent {
  /** Why it is partial. A complete run has none. */
  partial: string | undefined
  /** The user asked for less than everything, so what did not run is no fault. */
  filtered: boolean
  /** Recall files that are not in this run. */
  missingFiles: string[]
}

export async function extentOf(facts: RunFacts, suites: readonly SuiteRun[]): Promise<Extent> {
  const { vitest, settings, modules } = facts
  const { all, isRecallFile } = await recallFiles(facts, suites)
  const ran = new Set(modules.map(({ moduleId }) => moduleId))
  const missingFiles = all.filter((file) => !ran.has(file)).map((file) => shownPath(settings.root, file))
  const filter = filterOf(facts, missingFiles.length > 0, all.length === 0)
  const unfinished = suites.find(({ identity, results }) => {
    const finished = (population: string) => !('failed' in (results.get(population) ?? { failed: '' }))
    return isInProfile(identity, settings.profile) && !identity.populations.every(finished)
  })
  const broken = modules.find(
    (module) => isRecallFile(module.moduleId) && (module.errors().length > 0 || ['pending', 'queued'].includes(module.state())),
  )
  const partial =
    filter ??
    (missingFiles.length > 0
      ? `${vitest.config.mergeReports ? 'no shard ran' : 'it did not run'} ${missingFiles.join(', ')}`
      : undefined) ??
    (broken && `${shownPath(settings.root, broken.moduleId)} did not run to its end`) ??
    (unfinished && `${unfinished.identity.suite} was not measured in full`)
  return { partial, filtered: filter !== undefined, missingFiles }
}

async function recallFiles({ projects, settings }: RunFacts, suites: readonly SuiteRun[]) {
  const matches = picomatch(
    settings.include.map((glob) => glob.replace(/^\.\//, '')),
    { dot: true },
  )
  const byName = (file: string) => projects.some(({ config }) => matches(shownPath(config.dir ?? config.root, file)))
  // Where a suite stands in an ordinary test file, any test file may hold one.
  const anywhere = suites.some(({ module }) => !byName(module.moduleId))
  const isRecallFile = (file: string) => anywhere || byName(file)
  const found = await Promise.all(projects.map((project) => project.globTestFiles()))
  return { isRecallFile, all: [...new Set(found.flatMap(({ testFiles }) => testFiles))].filter(isRecallFile).sort() }
}

function filterOf(
  { vitest, settings, specifications, reason }: RunFacts,
  lacksFiles: boolean,
  hasNoFiles: boolean,
): string | undefined {
  const { config } = vitest
  if (reason === 'interrupted') return 'it was interrupted'
  if (process.env.VITEST_VSCODE) return 'an IDE started it'
  if (config.watch) return 'watch mode is on'
  if (config.shard) return `it is shard ${config.shard.index} of ${config.shard.count}`
  const { only, noIndex } = settings.request
  const byTest = specifications.some(
    (each) => each.testNamePattern || each.testLines?.length || each.testIds?.length || each.testTagsFilter?.length,
  )
  if (vitest.getGlobalTestNamePattern() || config.tagsFilter?.length || byTest || only || noIndex) return 'it is filtered'
  const hasFileFilter = (vitest as { filenamePattern?: string[] }).filenamePattern?.length || config.changed || config.related
  // A merge knows nothing of its shards' filters, so it answers for every file.
  return !config.mergeReports && (lacksFiles || (hasNoFiles && hasFileFilter)) ? 'it is filtered' : undefined
}
