import { join } from 'node:path'
import type { ShrinkTarget } from '../model/explanation.js'
import type { Audience } from './audience.js'

/** What the `vitest-recall` command asks of a run. */
export interface Request {
  /** Suite ids. The others are skipped. */
  only?: string[]
  population?: string
  /** The corpus file to explain. */
  file?: string
  /** The word after the suite in `explain`. Only the suite knows which of the two it is. */
  populationOrFile?: string
  noIndex?: boolean
  /** Lists this many findings of each metric in the terminal. */
  misses?: number
  /** With a job, tests assert nothing and the reporter stays silent. */
  job?: { type: 'measure' } | { type: 'explain'; keep?: string | undefined } | { type: 'shrink'; target: ShrinkTarget }
}

/** Whose lines a run may quote: `tracked` is generated code and the files that the project's own repository tracks. */
export type Embedding = 'all' | 'tracked' | 'none'

/** The plugin's options, resolved, as workers and the reporter get them. Paths are absolute. */
export interface Settings {
  root: string
  include: string[]
  floors: string
  reports: string
  cacheDir: string
  /** The temporary folder that the workers share. */
  runFolder: string
  requireReference: boolean
  profile: string
  misses: number
  embedding: Embedding
  baseline?: string | undefined
  /** In watch mode and under `--changed`, results list the files that they came from. */
  listsInputs: boolean
  audience: Audience
  request: Request
}

/** Where each measurement says what it is doing, for the reporter to show. */
export function progressFolder({ runFolder }: Settings): string {
  return join(runFolder, 'progress')
}

/** The request as a suite with these populations reads it: `ctags-6.1` may be one of them, and `job.py` a file. */
export function requestFor(request: Request, populations: readonly string[]): Request {
  const word = request.populationOrFile
  if (word === undefined) return request
  const isFile = !populations.includes(word) && /[./\\]/.test(word)
  return isFile ? { ...request, file: word } : { ...request, population: word }
}

declare module 'vitest' {
  interface ProvidedContext {
    recall?: Settings
    /** Set by the `vitest-recall` command. */
    recallOnly?: boolean
  }
}
