import type { Vitest } from 'vitest/node'
import { messageOf, RecallError } from '../model/errors.js'
import { slug } from '../model/suite-id.js'
import { ourCommand } from '../system/packages/workspace.js'
import { collectSuites } from '../vitest/reporter/collect.js'
import { EXIT, type ExitCode, say } from './output.js'
import { findSuite, loadVitest, type Opened, type ProjectOptions, withProject } from './project.js'
import { likelyFiles } from './suite-files.js'

interface RunOptions extends ProjectOptions {
  only?: string[]
  misses?: number
  index: boolean
  requireReference?: boolean
  update?: boolean
}

export async function run(args: string[], options: RunOptions): Promise<ExitCode> {
  if (options.requireReference) process.env.RECALL_REQUIRE_REFERENCE = '1'
  const { filter, options: forVitest } = await parseArguments(args)
  if (forVitest.watch) throw new RecallError(`To rerun on each save, use: ${ourCommand()} watch`)
  const only = options.only?.map(slug)
  const given = { ...forVitest, ...(options.update && { update: true }) }
  /** Undefined if a suite that was asked for is not in the files that seemed to hold it. */
  const runIn = (which: 'likely files' | 'all files') =>
    withProject(options, given, async (opened): Promise<ExitCode | undefined> => {
      const { vitest, settings, ask } = opened
      const { mergeReports, shard, changed } = vitest.config
      ask({ only, misses: options.misses, noIndex: !options.index })
      if (!mergeReports) await requireRecallFiles(opened, filter)
      if (changed && (await changedSuiteFiles(vitest, filter)).length === 0) {
        say('No suite reads a file that has changed, so none ran.')
        return EXIT.ok
      }
      const required = shard || changed ? [] : (only ?? [])
      const likely = which === 'likely files' && !mergeReports ? await filesOf(required, vitest, filter) : []
      const running = mergeReports ? vitest.mergeReports() : vitest.start(likely.length > 0 ? likely : filter)
      const { testModules } = await running.catch(refuse)
      if (process.exitCode) return EXIT.failed
      const suites = required.length > 0 ? collectSuites(testModules) : []
      if (likely.length > 0 && required.some((id) => !suites.some(({ identity }) => identity.suite === id))) return undefined
      for (const id of required) findSuite(suites, id, settings.profile)
      return EXIT.ok
    })
  return (await runIn('likely files')) ?? (await runIn('all files')) ?? EXIT.failed
}

async function filesOf(ids: readonly string[], vitest: Vitest, filter: string[]): Promise<string[]> {
  if (ids.length === 0) return []
  const files = (await vitest.globTestSpecifications(filter)).map(({ moduleId }) => moduleId)
  return likelyFiles(files, ids)
}

export async function requireRecallFiles({ vitest, settings }: Opened, filter: string[]): Promise<void> {
  if ((await vitest.globTestSpecifications(filter)).length > 0) return
  throw new RecallError(
    `No file matches ${[...settings.include, ...filter].join(' and ')}. Name your suites' files in the plugin's \`include\`, or start with: ${ourCommand()} init`,
  )
}

function changedSuiteFiles(vitest: Vitest, filter: string[]): Promise<unknown[]> {
  return vitest.getRelevantTestSpecifications(filter).catch(refuse)
}

// What Vitest throws here is about its arguments, such as a git ref or a shard.
function refuse(error: unknown): never {
  throw new RecallError(`Vitest cannot start this run: ${messageOf(error)}`)
}

export async function parseArguments(args: string[]) {
  const { parseCLI } = await loadVitest()
  try {
    return parseCLI(['vitest', 'run', ...args])
  } catch (error) {
    throw new RecallError(`${messageOf(error)}. See vitest-recall run --help, and vitest --help for Vitest's own options.`)
  }
}
