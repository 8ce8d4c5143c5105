import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { localUrlSchema, pathOf } from '../../system/files/url-path.js'

export const encodingSchema = z.enum(['utf-8', 'utf-16', 'utf-32'])

/** The code units in which columns are counted. */
export type Encoding = z.infer<typeof encodingSchema>

export interface ScipOptions {
  /** For documents that declare none. By default the indexer's name decides. */
  encoding?: Encoding
}

export interface IndexerOptions extends ScipOptions {
  /** The indexer and its arguments. It runs in a scratch copy of each source, and must write `index.scip` there. */
  run: string[]
  /** Added to the indexer's environment. */
  env?: Record<string, string>
}

/** A compiler's index, or the way to make one. */
export type ScipReference = { type: 'scip' } & ScipOptions & ({ file: string } | Pick<IndexerOptions, 'run' | 'env'>)

const optionsSchema = z.strictObject({ encoding: encodingSchema.optional() })

const indexerSchema = z.strictObject(
  {
    ...optionsSchema.shape,
    run: z.array(z.string().min(1), 'expected a program and its arguments, as an array').min(1, 'expected a program'),
    env: z.record(z.string(), z.string()).optional(),
  },
  { error: (issue) => (issue.code === 'invalid_type' ? 'expected the path of an index, or { run: [...] }' : undefined) },
)

export const scipReferenceSchema = z.custom<ScipReference>(
  (value) => (value as Partial<ScipReference> | undefined)?.type === 'scip',
  "expected scip('index.scip') or scip({ run: [...] })",
)

/** The authority of the resolution track. A relative path starts at the Vitest root. The file may be gzipped. */
export function scip(index: string | URL | IndexerOptions, options: ScipOptions = {}): ScipReference {
  const common = { type: 'scip', ...validate(optionsSchema, options, 'scip() options') } as const
  const url = localUrlSchema.safeParse(index).data
  if (url) return { ...common, file: pathOf(url) }
  if (typeof index === 'string' && index !== '') return { ...common, file: index }
  return { ...common, ...validate(indexerSchema, index, 'scip()') }
}
