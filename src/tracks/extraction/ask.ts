import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { CorpusFile } from '../../corpus/load.js'
import type { Definition } from '../../model/definition.js'
import { RecallError } from '../../model/errors.js'
import { listedSchema } from '../../model/schemas/listing.js'
import { validate } from '../../model/validate.js'
import { LIMITS } from '../../system/limits.js'
import type { ExtractionJob, FilePopulation, Listing, RepoPopulation } from '../../tools/population.js'
import type { Answer } from './score/outcomes.js'

/** What a `perRepo` population returns here: the definitions of each file that it holds. */
export type ExtractionAnswer = Record<string, readonly Definition[]> | ReadonlyMap<string, readonly Definition[]>

export type ExtractionPopulation = FilePopulation | RepoPopulation<ExtractionAnswer>

// Compiled at the first answer, while the tool works on the next.
const definitionsSchema = z.lazy(() =>
  z.compile(
    z
      .array(listedSchema, 'expected an array of { name, kind?, owner?, line?, endLine? }')
      .max(LIMITS.definitionsInFile, `expected at most ${LIMITS.definitionsInFile} definitions for one file`),
  ),
)

const indexSchema = z.record(z.string(), z.unknown(), 'expected an object from each path to its definitions')

/** Runs a population on one source. */
export function ask(name: string, population: ExtractionPopulation, job: ExtractionJob): Promise<Map<string, Listing>> {
  return population.type === 'perFile' ? population.extract(job) : askRepo(name, population, job)
}

/** A population's listing for one file, checked. */
export function answerOf(name: string, path: string, listing: Listing | undefined): Answer {
  if (!listing || 'unread' in listing) return 'not held'
  return 'error' in listing ? listing : validate(definitionsSchema, listing.definitions, `The population ${name}, for ${path}`)
}

async function askRepo(
  name: string,
  population: RepoPopulation,
  { source, files, context, arm }: ExtractionJob,
): Promise<Map<string, Listing>> {
  const [{ callPopulation, withWorkspace }, { corpusPath }] = await Promise.all([
    import('../../tools/per-repo/repo.js'),
    import('../../tools/tool-path.js'),
  ])
  return withWorkspace(source, context, arm, async (workspace) => {
    const result = await callPopulation(population, workspace)
    if ('error' in result) return new Map((await all(files)).map(({ path }) => [path, result]))
    const subject = `The population ${name}, for the source ${source.name}`
    const index = validate(indexSchema, result.answer instanceof Map ? Object.fromEntries(result.answer) : result.answer, subject)
    const listings = new Map<string, { definitions: unknown }>()
    for (const [given, definitions] of Object.entries(index)) {
      const path = corpusPath(given, workspace.repo.root)
      const earlier = listings.get(path)?.definitions
      listings.set(path, {
        definitions: Array.isArray(earlier) && Array.isArray(definitions) ? [...earlier, ...definitions] : definitions,
      })
    }
    const [first] = listings.keys()
    if (
      first !== undefined &&
      !source.files.some(({ path }) => listings.has(path)) &&
      ![...listings.keys()].some((path) => existsSync(join(source.root, path)))
    ) {
      throw new RecallError(
        `${subject}: none of its ${listings.size} paths is in the source. It gave ${JSON.stringify(first)}; a real one is ${JSON.stringify(source.files[0]?.path)}.`,
      )
    }
    return listings
  })
}

async function all(files: AsyncIterable<CorpusFile>): Promise<CorpusFile[]> {
  const list: CorpusFile[] = []
  for await (const file of files) list.push(file)
  return list
}
