import picomatch from 'picomatch'
import type { TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { shownPath } from '../../system/paths.js'
import { isInProfile } from '../../tracks/track.js'
import type { Settings } from '../settings.js'
import { fileOf, type SuiteRun } from './collect.js'

export interface RunFacts {
  vitest: Vitest
  settings: Settings
  projects: readonly TestProject[]
  specifications: readonly TestSpecification[]
  modules: readonly TestModule[]
  reason: TestRunEndReason
}

/** How much of the recall suites a run covered. */
export interface Completeness {
  /** Why it is partial. A complete run has none. */
  partial: string | undefined
  /** What the run was to cover. Whatever else did not run is no fault. */
  asked: 'everything' | 'some files' | 'some tests'
  /** Recall files that are not in this run. */
  missingFiles: string[]
}

export async function completenessOf(facts: RunFacts, suites: readonly SuiteRun[]): Promise<Completeness> {
  const { vitest, settings, modules } = facts
  const { all, isRecallFile } = await recallFiles(facts, suites)
  const ran = new Set(modules.map(fileOf))
  const missingFiles = all.filter((file) => !ran.has(file)).map((file) => shownPath(settings.root, file))

  const testFilter = whyNotEveryTest(facts)
  if (testFilter) return { partial: testFilter, asked: 'some tests', missingFiles }
  const fileFilter = await whyNotEveryFile(facts, all.length, missingFiles.length)
  if (fileFilter) return { partial: fileFilter, asked: 'some files', missingFiles }

  const broken = modules.find((module) => isRecallFile(fileOf(module)) && !hasRunToItsEnd(module))
  const unfinished = suites.find((suite) => isInProfile(suite.identity, settings.profile) && !isMeasuredInFull(suite))
  let partial: string | undefined
  if (missingFiles.length > 0)
    partial = `${vitest.config.mergeReports ? 'no shard ran' : 'it did not run'} ${missingFiles.join(', ')}`
  else if (broken) partial = `${shownPath(settings.root, fileOf(broken))} did not run to its end`
  else if (unfinished) partial = `${unfinished.identity.suite} was not measured in full`
  return { partial, asked: 'everything', missingFiles }
}

function hasRunToItsEnd(module: TestModule): boolean {
  return module.errors().length === 0 && !['pending', 'queued'].includes(module.state())
}

function isMeasuredInFull({ identity, results }: SuiteRun): boolean {
  return identity.populations.every((population) => {
    const result = results.get(population)
    return result !== undefined && !('failed' in result)
  })
}

async function recallFiles({ projects, settings }: RunFacts, suites: readonly SuiteRun[]) {
  const matches = picomatch(
    settings.include.map((glob) => glob.replace(/^\.\//, '')),
    { dot: true },
  )
  const byName = (file: string) => projects.some(({ config }) => matches(shownPath(config.dir ?? config.root, file)))
  // Where a suite stands in an ordinary test file, any test file may hold one.
  const anywhere = suites.some(({ module }) => !byName(fileOf(module)))
  const isRecallFile = (file: string) => anywhere || byName(file)
  const found = await Promise.all(projects.map((project) => project.globTestFiles()))
  return { isRecallFile, all: [...new Set(found.flatMap(({ testFiles }) => testFiles))].filter(isRecallFile).sort() }
}

function whyNotEveryTest({ vitest, settings, specifications, reason }: RunFacts): string | undefined {
  const { config } = vitest
  if (reason === 'interrupted') return 'it was interrupted'
  if (process.env.VITEST_VSCODE) return 'an IDE started it'
  if (config.watch) return 'watch mode is on'
  const { only, noIndex } = settings.request
  const byTest = specifications.some(
    (each) => each.testNamePattern || each.testLines?.length || each.testIds?.length || each.testTagsFilter?.length,
  )
  const isFiltered = vitest.getGlobalTestNamePattern() || config.tagsFilter?.length || byTest || only || noIndex
  return isFiltered ? 'it is filtered' : undefined
}

async function whyNotEveryFile(
  { vitest, specifications }: RunFacts,
  recallFiles: number,
  missing: number,
): Promise<string | undefined> {
  const { shard, mergeReports, changed, related } = vitest.config
  if (shard) return `it is shard ${shard.index} of ${shard.count}`
  // A merge knows nothing of its shards' filters, so it answers for every file.
  if (mergeReports) return undefined
  if (recallFiles > 0) return missing > 0 ? 'it is filtered' : undefined
  // With no recall file at all, only the other test files show whether there was a filter.
  const lacksOthers = specifications.length < (await vitest.globTestSpecifications()).length
  return lacksOthers || changed || related ? 'it is filtered' : undefined
}
