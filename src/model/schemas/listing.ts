import { z } from 'zod'
import type { Definition, Listed } from '../definition.js'

export const definitionSchema = z.object({
  name: z.string().min(1, 'expected a name'),
  kind: z.string().nullish(),
  owner: z.string().nullish(),
  line: z.int().nonnegative().nullish(),
  endLine: z.int().nonnegative().nullish(),
}) satisfies z.ZodType<Definition>

// A user's tool may have keys of these names for its own ends, as `since: '1.4'` from a doc comment. They are passed over.
export const listedSchema = definitionSchema.extend({
  toolKind: z.string().optional().catch(undefined),
  otherKinds: z.array(z.string()).optional().catch(undefined),
  ownerInferred: z.boolean().optional().catch(undefined),
  endUnknown: z.boolean().optional().catch(undefined),
  since: z.literal(2).optional().catch(undefined),
}) satisfies z.ZodType<Listed>
