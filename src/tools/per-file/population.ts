import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { localUrlSchema, pathOf } from '../../system/files/url-path.js'
import { LIMITS } from '../../system/limits.js'
import { adapter } from '../adapter.js'
import { type FilePopulation, type PopulationOptions, populationOptionsSchema } from '../population.js'
import type { Extractor } from './extractor.js'

const extractorSchema = z.custom<Extractor | URL>(
  (value) => typeof value === 'function' || localUrlSchema.safeParse(value).success,
  "expected a function, or a module's URL such as new URL('./extract.js', import.meta.url)",
)

/**
 * Calls the tool for each file that the reference parsed. Given the URL of a module whose default export is the
 * extractor, it runs that natively, in worker threads.
 */
export function perFile(extractor: Extractor | URL, options: PopulationOptions = {}): FilePopulation {
  validate(extractorSchema, extractor, 'perFile()')
  const { timeout = LIMITS.fileMs, ...checked } = validate(populationOptionsSchema, options, 'perFile() options')
  const hasKnownInputs = !checked.build
  if (typeof extractor === 'function') {
    const inProcess = adapter(checked, async (job) => (await import('./in-process.js')).extractInProcess(extractor, job, timeout))
    return { ...inProcess, hasKnownInputs }
  }
  const module = { path: pathOf(extractor) }
  return {
    ...adapter(checked, async (job) => (await import('./threads.js')).extractInThreads(module, job, timeout)),
    hasOwnThreads: true,
    hasKnownInputs,
    // A module that is yet to be built cannot be loaded ahead.
    ...(!checked.build && { prepare: async (context) => (await import('./waiting-thread.js')).prepareThread(module, context) }),
  }
}
