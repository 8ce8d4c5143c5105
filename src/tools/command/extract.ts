import { z } from 'zod'
import { definitionSchema } from '../../model/schemas/listing.js'
import type { ExtractionJob, Listing } from '../population.js'
import { jsonLines } from './json-lines.js'
import type { CommandOptions } from './options.js'
import { extractByProgram, fromRoot, type ProgramRecord } from './program.js'

const file = z.string().min(1, "expected the file's path")
const failureSchema = z.object({ file, error: z.string().min(1) })
const listedSchema = z.object(
  { file, ...definitionSchema.shape },
  'expected { "file", "name", "kind"?, "owner"?, "line"?, "endLine"? }',
)

// Not a union, whose complaint about a bad definition might be that it has no `error`. Go prints "" for no error.
const recordSchema = z.unknown().transform((value, context): ProgramRecord => {
  const failed = typeof value === 'object' && value !== null && 'error' in value && value.error
  const { data, error } = (failed ? failureSchema : listedSchema).safeParse(value)
  if (data) return 'error' in data ? data : { file: data.file, definition: data }
  for (const { path, message } of error.issues) context.addIssue({ code: 'custom', path, message })
  return z.NEVER
})

export function extractByCommand(
  program: string,
  args: readonly string[],
  { env, timeout }: CommandOptions,
  job: ExtractionJob,
): Promise<Map<string, Listing>> {
  const read = (stdout: string) => jsonLines(stdout, recordSchema, [program, ...args].join(' '))
  return extractByProgram({ ...fromRoot(program, args, job.context), env, timeout, read }, job)
}
