import { resolve } from 'node:path'
import type { RunContext } from '../system/context.js'
import type { Arm, PopulationOptions } from './population.js'

/** Does what a population's options ask for before its tool runs, and returns the context in which to run it. */
export async function readyTool(options: PopulationOptions, context: RunContext, arm: Arm | undefined): Promise<RunContext> {
  for (const path of options.watch ?? []) context.watch(resolve(context.root, path))
  // An arm of a release is installed from its archive.
  if (!options.build || arm) return context
  await (await import('./build.js')).buildTool(options.build, context, options.watch === undefined)
  // The files that the tool runs from are what the build writes. Were they watched, each run would start another.
  return { ...context, watch() {} }
}
