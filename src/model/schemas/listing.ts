import { z } from 'zod'
import type { Definition, Listed } from '../definition.js'

export const definitionSchema = z.object({
  name: z.string().min(1, 'expected a name'),
  kind: z.string().nullish(),
  owner: z.string().nullish(),
  line: z.int().nonnegative().nullish(),
  endLine: z.int().nonnegative().nullish(),
  parameters: z
    .union(
      [z.array(z.union([z.string(), z.object({ name: z.string().nullish() })])), z.string()],
      'expected a list of names, or the text of the parameter list',
    )
    .nullish(),
  visibility: z.string().nullish(),
}) satisfies z.ZodType<Definition>

// A user's tool may have keys of these names for its own ends. They are passed over.
export const listedSchema = definitionSchema.extend({
  toolKind: z.string().optional().catch(undefined),
  otherKinds: z.array(z.string()).optional().catch(undefined),
  ownerInferred: z.boolean().optional().catch(undefined),
  visibilityUnknown: z.boolean().optional().catch(undefined),
  endUnknown: z.boolean().optional().catch(undefined),
}) satisfies z.ZodType<Listed>
