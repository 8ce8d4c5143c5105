import { readdirSync } from 'node:fs'
import type { CliOptions, TestProject, Vitest } from 'vitest/node'
import { codeOf, isRecallError, messageOf, RecallError } from '../model/errors.js'
import { addCommand, ourCommand } from '../system/packages/workspace.js'
import { isInProfile } from '../tracks/track.js'
import { collectSuites, type SuiteRun } from '../vitest/reporter/collect.js'
import type { Request, Settings } from '../vitest/settings.js'
import { likelyFiles } from './suite-files.js'

export interface ProjectOptions {
  config?: string | undefined
  profile?: string | undefined
  /** As Vitest's: `true`, a port, or `host:port`. */
  inspectBrk?: boolean | string | undefined
}

/** The user's Vitest, narrowed to the recall files. */
export interface Opened {
  vitest: Vitest
  projects: TestProject[]
  settings: Settings
  ask(request: Request): void
}

/** With an extension, the config that keeps the recall suites apart from a project's other tests. */
export const OWN_CONFIG = 'vitest.recall.config'

export function ownConfigIn(folder: string): string | undefined {
  return readdirSync(folder).find((name) => name.replace(/\.[cm]?[jt]s$/, '') === OWN_CONFIG)
}

/** What Vitest is started with. Coverage is off unless asked for: its thresholds and its folder are for the project's tests. */
export function vitestOptions({ config }: ProjectOptions, given: CliOptions): CliOptions {
  const file = config ?? ownConfigIn(given.root ?? '.')
  return {
    ...given,
    ...(file && { config: file }),
    coverage: { enabled: false, ...given.coverage },
    provide: { recallOnly: true },
  }
}

export async function loadVitest(): Promise<typeof import('vitest/node')> {
  return import('vitest/node').catch((error) => {
    throw codeOf(error) === 'ERR_MODULE_NOT_FOUND' ? new RecallError(`Vitest is not installed: ${addCommand('vitest')}`) : error
  })
}

// Vitest 5 deprecates the first argument that Vitest 4 needs.
async function createVitest(options: CliOptions): Promise<Vitest> {
  const api = await loadVitest()
  if (api.version.startsWith('4.')) return api.createVitest('test', options)
  return (api.createVitest as unknown as (options: CliOptions) => Promise<Vitest>)(options)
}

export async function withProject<Result>(
  options: ProjectOptions,
  given: CliOptions,
  use: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  if (options.profile !== undefined) process.env.RECALL_PROFILE = options.profile
  // As Vitest's own command sets them.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const vitest = await createVitest({ ...vitestOptions(options, given), run: true, watch: false }).catch((error) => {
    throw isRecallError(error) ? error : new RecallError(`Vitest cannot load its config: ${messageOf(error)}`)
  })
  try {
    const projects = vitest.projects.filter((project) => project.getProvidedContext().recall)
    const settings = projects[0]?.getProvidedContext().recall
    if (!settings)
      throw new RecallError(
        `No Vitest project here has the recall() plugin. Run this where your Vitest config is, name that with --config, or start with: ${ourCommand()} init`,
      )
    const ask = (request: Request) => {
      for (const project of projects) {
        const own = project.getProvidedContext().recall
        if (own) project.provide('recall', { ...own, request })
      }
    }
    return await use({ vitest, projects, settings, ask })
  } finally {
    await vitest.close()
  }
}

/** Runs suites for their results alone, printing nothing of Vitest's. */
export function withResults<Result>(
  options: ProjectOptions,
  request: Request,
  use: (suites: SuiteRun[], opened: Opened) => Result | Promise<Result>,
): Promise<Result> {
  const debugging = options.inspectBrk && { inspectBrk: options.inspectBrk, fileParallelism: false }
  return withProject(options, { reporters: [{}], passWithNoTests: true, ...debugging }, async (opened) => {
    const { vitest, ask } = opened
    ask(request)
    // Vitest 4.1.0 has it under its old name.
    await (vitest.standalone ?? vitest.init).call(vitest)
    const all = await vitest.globTestSpecifications()
    const [wanted] = request.only ?? []
    const named =
      request.only &&
      likelyFiles(
        all.map(({ moduleId }) => moduleId),
        request.only,
      )
    const likely = all.filter(({ moduleId }) => named?.includes(moduleId) ?? true)
    const suites: SuiteRun[] = []
    for (const files of [likely, all.filter((file) => !likely.includes(file))]) {
      if (files.length === 0 || suites.some(({ identity }) => identity.suite === wanted)) continue
      const { testModules, unhandledErrors } = await vitest.runTestSpecifications(files)
      const modules = testModules.filter(({ moduleId }) => files.some((file) => file.moduleId === moduleId))
      const [error] = [
        ...modules.flatMap((module) => [module, ...module.children.allSuites()].flatMap((each) => each.errors())),
        ...unhandledErrors,
      ]
      if (error) throw new RecallError(`A recall file failed to run: ${messageOf(error)}`)
      suites.push(...collectSuites(modules))
    }
    return use(suites, opened)
  })
}

/** The named suite, or an error that lists those there are. */
export function findSuite(suites: readonly SuiteRun[], id: string, profile: string): SuiteRun {
  const suite = suites.find(({ identity }) => identity.suite === id)
  if (!suite)
    throw new RecallError(
      `There is no suite ${JSON.stringify(id)}. There are: ${suites.map(({ identity }) => identity.suite).join(', ') || 'none'}.`,
    )
  if (!isInProfile(suite.identity, profile))
    throw new RecallError(`${id} is not in the profile ${profile}. Add --profile ${suite.identity.profiles?.[0]}.`)
  return suite
}

export function settingsOf({ module }: SuiteRun, { settings }: Opened): Settings {
  return module.project.getProvidedContext().recall ?? settings
}

/** The results of a suite's populations. One that has none to give is an error, with its reason. */
export function resultsOf(suite: SuiteRun, population: string | undefined) {
  const { identity } = suite
  const names = [...identity.populations, ...identity.rivals]
  const results = population !== undefined && identity.rivals.includes(population) ? suite.rivals : suite.results
  if (population !== undefined && !names.includes(population)) {
    throw new RecallError(`${identity.suite} has no population ${JSON.stringify(population)}. It has: ${names.join(', ')}.`)
  }
  if (results.size === 0)
    throw new RecallError(`No test of ${identity.suite} ran. Remove its .skip, or write a test for the population.`)
  return [...results].map(([name, result]) => {
    if ('failed' in result) throw new RecallError(result.failed)
    if ('unmeasured' in result && (results.size === 1 || [...results.values()].every((each) => 'unmeasured' in each))) {
      throw new RecallError(`${identity.suite} > ${name} is unmeasured: ${result.unmeasured}`)
    }
    return [name, result] as const
  })
}
