import { z } from 'zod'
import type { Definition } from '../../model/definition.js'
import { definitionSchema } from '../../model/schemas/listing.js'

/** One end of an edge. With no `name`, it is the file itself. */
export type FactEnd = Partial<Omit<Definition, 'name'>> & { file: string; name?: string | null | undefined }

/** What an index holds. Any of the lists will do. */
export interface Facts {
  definitions?: readonly (Definition & { file: string })[] | undefined
  calls?: readonly { from: FactEnd; to: FactEnd }[] | undefined
  /** From a file to a file that it imports. */
  imports?: readonly { from: string; to: string }[] | undefined
  inherits?: readonly { from: FactEnd; to: FactEnd }[] | undefined
}

export const LISTS = ['definitions', 'calls', 'imports', 'inherits'] as const

export type List = (typeof LISTS)[number]

const path = z.string('expected the path of a file')

// Other keys are dropped: a tool's own ids differ between two indexes that say the same.
const definition = z.object({ ...definitionSchema.shape, file: path }, 'expected { file, name, kind?, owner?, line? }')
const end = definition.extend({ name: z.string().nullish() })

const edges = z.array(z.object({ from: end, to: end }, 'expected { from, to }'), 'expected an array of { from, to }')

export const factsSchema = z
  .strictObject(
    {
      definitions: z.array(definition, 'expected an array of { file, name }').optional(),
      calls: edges.optional(),
      imports: z.array(z.object({ from: path, to: path }), 'expected an array of { from, to }').optional(),
      inherits: edges.optional(),
      // So that the function which answers `codeGraph` serves here too.
      languages: z.unknown().optional(),
    },
    { error: ({ code }) => (code === 'invalid_type' ? 'expected { definitions, calls, imports, inherits }' : undefined) },
  )
  .refine(
    (facts) => LISTS.some((list) => facts[list]),
    'expected at least one of `definitions`, `calls`, `imports` and `inherits`',
  )
