import { EXIT, type ExitCode } from './output.js'
import { loadVitest, type ProjectOptions, vitestOptions, withProject } from './project.js'
import { parseArguments, requireRecallFiles } from './run.js'

/** Vitest's watch mode, with its keys and its restart on a new config, for the recall files alone. */
export async function watch(args: string[], options: ProjectOptions): Promise<ExitCode> {
  const { filter, options: given } = await parseArguments(args)
  // With nothing to run, Vitest would wait for ever.
  await withProject(options, { root: given.root, reporters: [{}] }, (opened) => requireRecallFiles(opened, filter))
  const api = await loadVitest()
  const forVitest = { ...vitestOptions(options, given), run: false, watch: true }
  // Vitest 5 deprecates the first argument that Vitest 4 needs.
  if (api.version.startsWith('4.')) await api.startVitest('test', filter, forVitest)
  else await (api.startVitest as unknown as (filter: string[], options: object) => Promise<unknown>)(filter, forVitest)
  return process.exitCode ? EXIT.failed : EXIT.ok
}
