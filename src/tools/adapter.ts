import { resolve } from 'node:path'
import { type KindOverrides, kindOverridesSchema } from './kinds.js'
import { type FilePopulation, type PopulationOptions, populationOptionsSchema } from './population.js'

/** What the ready adapters for other people's tools take. */
export interface AdapterOptions extends PopulationOptions {
  /** From the tool's own name for a kind to the reference's, where the adapter's mapping is not what you want. */
  kinds?: KindOverrides
}

export const adapterOptionsSchema = populationOptionsSchema.extend({ kinds: kindOverridesSchema.optional() })

/** @internal A population that answers for every file, and watches what its options name. */
export function adapter({ watch = [] }: PopulationOptions, extract: FilePopulation['extract']): FilePopulation {
  return {
    type: 'perFile',
    extract(job) {
      for (const path of watch) job.context.watch(resolve(job.context.root, path))
      return extract(job)
    },
  }
}
