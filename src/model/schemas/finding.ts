import { z } from 'zod'

export const findingSchema = z.object({
  /** The metric that it counts against. */
  metric: z.string(),
  /** Its sort, in a few words: "missing method". With source, file and name, this is its key. */
  what: z.string(),
  source: z.string(),
  file: z.string(),
  name: z.string(),
  /** How many items share the key, where that is not one. */
  count: z.int().positive().optional(),
  outcome: z.string().optional(),
  /** What the tool said instead. */
  detail: z.string().optional(),
  line: z.int().positive().optional(),
  /** The source line. */
  text: z.string().optional(),
  tags: z.array(z.string()).optional(),
  /** Which of its metric's causes accounts for it, from 0. Unset where its tags say so, or none does. */
  cause: z.int().nonnegative().optional(),
  /** The sort of the worse finding that it can take the place of. Where the baseline has that one, this is no loss. */
  insteadOf: z.string().optional(),
})

/** Findings that differ only in their names, and so take little room. */
export const findingGroupSchema = findingSchema
  .pick({ metric: true, what: true, source: true, file: true, count: true, detail: true, insteadOf: true })
  .extend({ names: z.array(z.string()) })
