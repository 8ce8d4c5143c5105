import { resolve } from 'node:path'
import { z } from 'zod'
import type { Definition } from '../model/definition.js'
import { validate } from '../model/validate.js'
import { breathe } from '../system/context.js'
import { OutOfTime, withDeadline } from '../system/deadline.js'
import { LIMITS } from '../system/limits.js'
import { readText } from '../system/text.js'
import {
  type Arm,
  type ExtractionJob,
  type FilePopulation,
  type Listing,
  type PopulationOptions,
  populationOptionsSchema,
} from './population.js'
import { attempt } from './repo.js'
import { timeoutBudget } from './timeouts.js'

export interface FileInput {
  /** The file's text as it is saved, with its BOM and line endings. */
  source: string
  /** From the source's root, with `/`. */
  path: string
  /** In the corpus itself, so only read it. */
  absolutePath: string
  /** Set inside `release()`. */
  arm: Arm | undefined
}

export type Extractor = (file: FileInput) => readonly Definition[] | Promise<readonly Definition[]>

const extractorSchema = z.custom<Extractor | URL>(
  (value) => typeof value === 'function' || (value instanceof URL && value.protocol === 'file:'),
  "expected a function, or a module's URL such as new URL('./extract.js', import.meta.url)",
)

/**
 * Calls the tool for each file that the reference parsed. Given the URL of a module whose default export is the
 * extractor, it runs that natively, in worker threads.
 */
export function perFile(extractor: Extractor | URL, options: PopulationOptions = {}): FilePopulation {
  validate(extractorSchema, extractor, 'perFile()')
  const { timeout = LIMITS.fileMs, watch = [] } = validate(populationOptionsSchema, options, 'perFile() options')
  return {
    type: 'perFile',
    async extract(job) {
      for (const path of watch) job.context.watch(resolve(job.context.root, path))
      if (typeof extractor === 'function') return extractInProcess(extractor, job, timeout)
      return (await import('./threads.js')).extractInThreads(extractor, job, timeout)
    },
  }
}

async function extractInProcess(extractor: Extractor, { files, source, arm, context }: ExtractionJob, ms: number) {
  const listings = new Map<string, Listing>()
  const budget = timeoutBudget()
  for await (const { path, absolutePath } of files) {
    await breathe(context.signal)
    context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
    const call = () =>
      withDeadline(() => extractor({ source: readText(absolutePath), path, absolutePath, arm }), {
        ms,
        subject: path,
        signal: context.signal,
      }).catch((error) => {
        if (error instanceof OutOfTime) budget.spend()
        throw error
      })
    const result = budget.refusal() ?? (await attempt(call, context))
    listings.set(path, 'error' in result ? result : { definitions: result.answer })
  }
  return listings
}
