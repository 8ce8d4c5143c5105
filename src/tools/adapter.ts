import { resolve } from 'node:path'
import { type FilePopulation, type PopulationOptions, populationOptionsSchema } from './population.js'

/** What the ready adapters for other people's tools take. */
export type AdapterOptions = PopulationOptions

export const adapterOptionsSchema = populationOptionsSchema

/** @internal A population that answers for every file, and watches what its options name. */
export function adapter({ watch = [], kinds, lineBase }: PopulationOptions, extract: FilePopulation['extract']): FilePopulation {
  return {
    type: 'perFile',
    options: { kinds, lineBase },
    extract(job) {
      for (const path of watch) job.context.watch(resolve(job.context.root, path))
      return extract(job)
    },
  }
}
