import type { CliOptions, TestProject, Vitest } from 'vitest/node'
import { codeOf, isRecallError, messageOf, RecallError } from '../model/errors.js'
import { slug } from '../model/suite-id.js'
import { readText } from '../system/text.js'
import { addCommand, ourCommand } from '../system/workspace.js'
import { isInProfile } from '../tracks/track.js'
import { collectSuites, type SuiteRun } from '../vitest/reporter/collect.js'
import type { Request, Settings } from '../vitest/settings.js'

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
  { config, profile }: ProjectOptions,
  options: CliOptions,
  use: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  if (profile !== undefined) process.env.RECALL_PROFILE = profile
  // As Vitest's own command sets them.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const vitest = await createVitest({ ...options, ...(config && { config }), run: true, watch: false }).catch((error) => {
    throw isRecallError(error) ? error : new RecallError(`Vitest cannot load its config: ${messageOf(error)}`)
  })
  try {
    const projects = vitest.projects.filter((project) => project.getProvidedContext().recall)
    const settings = projects[0]?.getProvidedContext().recall
    if (!settings)
      throw new RecallError(
        `No Vitest project here has the recall() plugin. Run this where your Vitest config is, or start with: ${ourCommand()} init`,
      )
    for (const project of vitest.projects) {
      Object.assign(project.config, { include: project.getProvidedContext().recall?.include ?? [], includeSource: [] })
    }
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
  use: (suites: SuiteRun[], opened: Opened) => Result,
): Promise<Result> {
  const debugging = options.inspectBrk && { inspectBrk: options.inspectBrk, fileParallelism: false }
  return withProject(options, { reporters: [{}], passWithNoTests: true, ...debugging }, async (opened) => {
    const { vitest, ask } = opened
    ask(request)
    // Vitest 4.1.0 has it under its old name.
    await (vitest.standalone ?? vitest.init).call(vitest)
    const all = await vitest.globTestSpecifications()
    const [wanted] = request.only ?? []
    // Loading a file costs a worker, so those that spell the suite's title go first.
    const likely = all.filter(
      ({ moduleId }) => wanted === undefined || `-${slug(readText(moduleId))}-`.includes(`-describe-${wanted}-`),
    )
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
export function resultsOf({ identity, results }: SuiteRun, population: string | undefined) {
  if (population !== undefined && !identity.populations.includes(population)) {
    throw new RecallError(
      `${identity.suite} has no population ${JSON.stringify(population)}. It has: ${identity.populations.join(', ')}.`,
    )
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
