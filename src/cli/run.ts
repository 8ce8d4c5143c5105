import type { Vitest } from 'vitest/node'
import { messageOf, RecallError } from '../model/errors.js'
import { slug } from '../model/suite-id.js'
import { ourCommand } from '../system/workspace.js'
import { collectSuites } from '../vitest/reporter/collect.js'
import { EXIT, type ExitCode, say } from './output.js'
import { findSuite, loadVitest, type ProjectOptions, withProject } from './project.js'

interface RunOptions extends ProjectOptions {
  only?: string[]
  misses?: number
  index: boolean
  requireReference?: boolean
}

export async function run(args: string[], options: RunOptions): Promise<ExitCode> {
  if (options.requireReference) process.env.RECALL_REQUIRE_REFERENCE = '1'
  const { filter, options: forVitest } = await parseArguments(args)
  const only = options.only?.map(slug)
  return withProject(options, forVitest, async ({ vitest, settings, ask }) => {
    ask({ only, misses: options.misses, noIndex: !options.index })
    if (!vitest.config.mergeReports && (await vitest.globTestSpecifications(filter)).length === 0) {
      throw new RecallError(
        `No file matches ${[...settings.include, ...filter].join(' and ')}. Write a suite, or start with: ${ourCommand()} init`,
      )
    }
    if (vitest.config.changed && (await changedSuiteFiles(vitest, filter)).length === 0) {
      say('No suite reads a file that has changed, so none ran.')
      return EXIT.ok
    }
    const { testModules } = await (vitest.config.mergeReports ? vitest.mergeReports() : vitest.start(filter)).catch(refuse)
    if (process.exitCode) return EXIT.failed
    for (const id of vitest.config.shard || vitest.config.changed ? [] : (only ?? []))
      findSuite(collectSuites(testModules), id, settings.profile)
    return EXIT.ok
  })
}

function changedSuiteFiles(vitest: Vitest, filter: string[]): Promise<unknown[]> {
  return vitest.getRelevantTestSpecifications(filter).catch(refuse)
}

// What Vitest throws here is about its arguments, such as a git ref or a shard.
function refuse(error: unknown): never {
  throw new RecallError(`Vitest cannot start this run: ${messageOf(error)}`)
}

async function parseArguments(args: string[]) {
  const { parseCLI } = await loadVitest()
  try {
    return parseCLI(['vitest', 'run', ...args])
  } catch (error) {
    throw new RecallError(`${messageOf(error)}. See vitest-recall run --help, and vitest --help for Vitest's own options.`)
  }
}
