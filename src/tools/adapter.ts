import { type FilePopulation, type PopulationOptions, populationOptionsSchema } from './population.js'
import { readyTool } from './ready.js'

/** What the ready adapters for other people's tools take. */
export type AdapterOptions = PopulationOptions

export const adapterOptionsSchema = populationOptionsSchema

/** @internal A population that answers for every file, once it is built and watched. */
export function adapter(options: PopulationOptions, extract: FilePopulation['extract']): FilePopulation {
  const { kinds, lineBase } = options
  return {
    type: 'perFile',
    options: { kinds, lineBase },
    extract: async (job) => extract({ ...job, context: await readyTool(options, job.context, job.arm) }),
  }
}
