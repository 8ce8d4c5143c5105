import { z } from 'zod'
import { rulesSchema } from './schemas/rules.js'

/** The format that is written. Every earlier one is read. */
export const FLOORS_FORMAT = 3

const count = z.int().nonnegative()
const wantedPercentage = 'expected a percentage from 0 to 100, such as 86'

const number = z
  .number(wantedPercentage)
  .min(0, wantedPercentage)
  .max(100, 'a floor is a percentage, so it cannot be above 100. For a count of defects, write { "ceiling": n }')
  .refine((floor) => floor === 0 || floor >= 1, 'a floor is a percentage, so write 86 and not 0.86')

const spelledOut = z.string().regex(/^\s*\d+(\.\d+)?\s*%?\s*$/, wantedPercentage)

const percentage = z.union([number, spelledOut.transform(Number.parseFloat).pipe(number)], wantedPercentage)

const entrySchema = z
  .strictObject({
    floor: percentage.optional(),
    ceiling: count.optional(),
    count: count.optional(),
    of: z.int().positive().optional(),
    /** `[count, of]` or `[count]` for each corpus source, where there are several. */
    sources: z.record(z.string(), z.array(count).min(1).max(2)).optional(),
    /** The stricter bound that `accept` replaced, and why. */
    was: z.number().optional(),
    reason: z.string().min(1).optional(),
    /** The bound that `accept --lower` last went past, for a loss that is the tool's own. */
    loweredFrom: z.number().optional(),
    /** A short hash of each form of definition that the tool has claimed, with spaces between them. */
    forms: z.string().optional(),
  })
  .refine((entry) => (entry.floor === undefined) !== (entry.ceiling === undefined), 'expected either "floor" or "ceiling"')

export type Entry = z.output<typeof entrySchema>

const setSchema = z.strictObject({
  reference: z.string().min(1),
  versions: z.string('expected a semver range, such as "3" or "2.6"'),
  recordedOn: z.string().optional(),
  profile: z.string().optional(),
  /** The version of each source. A set that has this was recorded by a run, and has a ledger. */
  corpus: z.record(z.string(), z.string()).optional(),
  rules: rulesSchema.optional(),
  /** By population, the revision of our scoring that recorded it. Floors that were typed are meant for today's. */
  scoring: z.record(z.string(), z.int().positive()).optional(),
  /** By population and source, the hash of the answers that its floors and ledger were recorded from. */
  answers: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  skipped: z.record(z.string(), count).optional(),
  /** By source, the files that the reference rejected. */
  rejected: z.record(z.string(), z.array(z.string())).optional(),
  populations: z.record(
    z.string(),
    z.record(z.string(), z.union([percentage.transform((floor): Entry => ({ floor })), entrySchema], wantedPercentage)),
  ),
})

export const floorsSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal([1, 2, FLOORS_FORMAT], `expected "format": ${FLOORS_FORMAT}`),
  /** The profiles that must run this suite. By default, all must. */
  profiles: z.array(z.string()).optional(),
  /** Set where the suite has `ledger: 'report'`. */
  ledger: z.literal('report').optional(),
  /** What `accept` removed, and why. */
  retired: z.record(z.string(), z.string().min(1)).optional(),
  sets: z.array(setSchema),
})

export type FloorSet = z.output<typeof setSchema>
export type Floors = z.output<typeof floorsSchema>
