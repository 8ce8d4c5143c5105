import { z } from 'zod'
import { findingSchema } from './finding.js'
import { metricSchema } from './metric.js'
import { rulesSchema } from './rules.js'

const count = z.int().nonnegative()
const metrics = z.record(z.string(), metricSchema)

export const rejectionSchema = z.object({
  source: z.string(),
  file: z.string(),
  reason: z.string(),
  message: z.string().optional(),
})

export const skipSchema = z.object({
  count,
  kinds: z.record(z.string(), count),
  /** By `fileKey`, so that a newer reference's extra files are not taken for a wider skip. */
  files: z.record(z.string(), count).optional(),
})

const sourceSchema = z.object({
  name: z.string(),
  version: z.string(),
  files: count,
  /** What `include` names and the reference does not read. */
  notRead: z.array(z.string()).optional(),
  /** About its globs. */
  warnings: z.array(z.string()).optional(),
  metrics: metrics.optional(),
  /** By path, a short hash of each file. Line endings do not change it. */
  hashes: z.record(z.string(), z.string()).optional(),
})

/** What a metric's misses share. `gain` is how many more would be found if these did as well as the rest. */
export const causeSchema = z.object({
  metric: z.string(),
  type: z.enum(['syntax', 'cap', 'cut off', 'near miss', 'whole kind', 'short list']),
  /** The tag, what is capped or cut off ("file", "owner"), how a name changed or a list is short, or the kind never listed. */
  subject: z.string(),
  limit: count.optional(),
  missed: count,
  of: count,
  gain: z.number(),
})

/** A breakdown that a track wants shown under its table. */
export const tableSchema = z.object({
  title: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), metricSchema]))),
  /** Shown in the written reports only, not in the terminal. */
  detail: z.boolean().optional(),
})

/** A form of definition that a metric leaves out, as the tool does not claim it. */
export const unclaimedSchema = z.object({
  metric: z.string(),
  /** A short hash. */
  form: z.string(),
  count: z.int().positive(),
  first: findingSchema.pick({ source: true, file: true, name: true, line: true }),
})

export const measurementSchema = z.object({
  suite: z.string(),
  population: z.string(),
  arm: z.enum(['previous', 'next']).optional(),
  /** It is measured for comparison, and held to nothing. */
  rival: z.literal(true).optional(),
  track: z.string(),
  language: z.string().optional(),
  /** Set where the profile changes the corpus or the requests, so that each has its own floors. */
  profile: z.string().optional(),
  reference: z.object({ name: z.string(), version: z.string(), tier: z.string().optional(), note: z.string().optional() }),
  corpus: z.object({
    version: z.string(),
    sources: z.array(sourceSchema),
  }),
  /** The folder of each source on this machine, from which the HTML page takes its source. No written report holds it. */
  roots: z.record(z.string(), z.string()).optional(),
  /** Some of its files are private, so their lines are not quoted. */
  sourceWithheld: z.boolean().optional(),
  rules: rulesSchema,
  /** The revision of our scoring that made it. Unset for the first. */
  scoring: z.int().positive().optional(),
  /** By source and file, a hash of what the population answered. See `hashAnswers`. */
  answers: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  metrics,
  findings: z.array(findingSchema),
  /** Files that the reference could not read. They count on neither side. */
  rejected: z.array(rejectionSchema).optional(),
  skipped: z.record(z.string(), skipSchema).optional(),
  causes: z.array(causeSchema).optional(),
  /** By metric, a short hash of each form of definition that it holds, where it holds only those that the tool claims. */
  claimed: z.record(z.string(), z.array(z.string())).optional(),
  unclaimed: z.array(unclaimedSchema).optional(),
  /** What a reader must know to trust the figures, or an option that would mend them. Shown with the table. */
  notes: z.array(z.object({ text: z.string(), warning: z.boolean().optional() })).optional(),
  tables: z.array(tableSchema).optional(),
  /** What a reader needs to repeat the run: a request seed, an archive's checksum. */
  provenance: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  /** On the next arm: from a metric to the reason why its regression may pass. */
  waivers: z.record(z.string(), z.string()).optional(),
})
