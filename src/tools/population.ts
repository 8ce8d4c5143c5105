import { z } from 'zod'
import type { CorpusFile, LoadedSource } from '../corpus/load.js'
import { RecallError } from '../model/errors.js'
import { own } from '../model/order.js'
import type { Reference } from '../references/contract.js'
import type { RunContext } from '../system/context.js'
import type { Output, RunOptions } from '../system/process/run.js'
import { type KindOverrides, kindOverridesSchema } from './kinds.js'

/** One side of a release comparison, installed from its archive. */
export interface Arm {
  name: 'previous' | 'next'
  /** The installed package's folder. */
  folder: string
  version: string
  /** The absolute path of its program, if it has one. */
  bin: string | undefined
  /** Where npm linked its programs. It comes first on the PATH of a population's processes. */
  binFolder: string
}

/** How extraction reads a tool's listings. */
export interface Reading {
  /** From the tool's own word for a kind to the reference's kind, or to all that it stands for: `{ class: ['class', 'struct'] }`. */
  kinds?: KindOverrides
  /** 0 for a tool that counts lines from 0. By default, 1. */
  lineBase?: 0 | 1
}

const readingSchema = z.strictObject({
  kinds: kindOverridesSchema.optional(),
  lineBase: z.literal([0, 1], 'expected 0 or 1').optional(),
})

export interface PopulationOptions extends Reading {
  /** In milliseconds: for each file under `perFile`, for each source under `perRepo`. */
  timeout?: number
  /** More files or folders whose change reruns the suite in watch mode. */
  watch?: string[]
  /** A program and its arguments that build the tool. It runs in the Vitest root, once in each run, before the tool does. */
  build?: readonly string[]
}

export const populationOptionsSchema = readingSchema.extend({
  timeout: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  watch: z.array(z.string()).optional(),
  build: z
    .array(z.string(), "expected a program and its arguments, as in ['cargo', 'build']: no shell splits a command line")
    .min(1, 'expected at least a program')
    .optional(),
})

/** One source's work for an extraction population. */
export interface ExtractionJob {
  source: LoadedSource
  /** The files that the reference parsed, as it finishes them. */
  files: AsyncIterable<CorpusFile>
  reference: Reference
  arm: Arm | undefined
  context: RunContext
  /** A population that answers file by file calls it at once, so that scoring overlaps the tool's work. */
  onListing?(path: string, listing: Listing): void
  /** Until this aborts, follow-up jobs may come, so a population may keep what was slow to start. */
  keepUntil?: AbortSignal | undefined
  /** Its answers are not scored, so what an earlier job kept may give them, whatever the tool remembers of that job. */
  isFollowUp?: boolean
}

/**
 * A tool's answer for one file, not yet checked, or why it gave none. `unread` says that the tool cannot read such a file,
 * as in "ctags reads no .tsx files": the file is not held, and the table gives the reason.
 */
export type Listing = { definitions: unknown } | { error: string } | { unread: string }

/** A population that answers for every file that it is given. It serves extraction only. */
export interface FilePopulation {
  type: 'perFile'
  /** @internal The scorer applies these, so an adapter does not. */
  options?: Reading
  /** @internal It is an index, which may lack files, so it is scored as `perRepo` is. */
  choosesFiles?: boolean
  /** @internal The tool's code runs in threads of its own, so it loads nothing into the test's. */
  hasOwnThreads?: boolean
  /** @internal It is JavaScript, so the modules that it loads are its inputs. What a program reads, nobody can tell. */
  hasKnownInputs?: boolean
  /** @internal Starts what is slow to start, before the corpus loads. A failure waits for `extract`. */
  prepare?(context: RunContext): Promise<void>
  /** @internal Listings by corpus path. Throw Unmeasured where the tool is not installed. */
  extract(job: ExtractionJob): Promise<Map<string, Listing>>
}

export type ExecOptions = Omit<RunOptions, 'signal'>

/** `timeout` is for each request, in milliseconds. */
export type McpOptions = Pick<RunOptions, 'cwd' | 'env' | 'timeout'>

export interface McpClient {
  /** Calls one of the server's tools. It throws if the server reports an error, crashes or runs out of time. */
  call(tool: string, input?: Record<string, unknown>): Promise<{ text: string; structured: unknown }>
}

/** What a `perRepo` population is given. */
export interface Repo {
  /** A scratch copy of the source. */
  root: string
  /** The source's name. */
  source: string
  /** The selected files, from `root`. */
  files: string[]
  /** Runs a program in `root` with a scratch HOME and no shell. One that is not installed makes the population unmeasured. */
  exec(command: string, args?: readonly string[], options?: ExecOptions): Promise<Output>
  /** Starts an MCP server as `exec` would, and connects to it over stdio. It ends with the population's work. */
  mcp(command: string, args?: readonly string[], options?: McpOptions): Promise<McpClient>
  /** Aborts when the population's work is over or cancelled. */
  signal: AbortSignal
  /** Set inside `release()`. */
  arm: Arm | undefined
}

/** A population that sees a whole source and decides for itself what it holds. It serves every track. */
export interface RepoPopulation<Answer = unknown> {
  type: 'perRepo'
  /** Never set. It lets the compiler hold the answer to its track. */
  '~answer'?: () => Answer
  /** @internal */
  options: PopulationOptions
  /** @internal `context` is for populations of this package, and `perRepo()` does not offer it. */
  run(repo: Repo, context: RunContext): Answer | Promise<Answer>
}

/** It decides for itself which files it holds. */
export function isPerRepo(population: FilePopulation | RepoPopulation | undefined): boolean {
  return population?.type === 'perRepo' || population?.choosesFiles === true
}

/** The `populations` option of a track that takes the given types. */
export function populationsSchema<Population extends { type: string }>(types: readonly Population['type'][], expected: string) {
  const population = z.custom<Population>(
    (value) => types.includes((value as Population | undefined)?.type ?? ''),
    `expected ${expected}`,
  )
  return z
    .record(z.string().min(1), population, 'expected an object that names each population')
    .refine((populations) => Object.keys(populations).length > 0, 'expected at least one population')
}

export function populationNamed<Population>(populations: Record<string, Population>, name: string): Population {
  const population = own(populations, name)
  if (population) return population
  throw new RecallError(`There is no population ${name}. There are: ${Object.keys(populations).join(', ')}.`)
}
