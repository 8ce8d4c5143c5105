import type { z } from 'zod'
import type { Answers } from './answers.js'
import type {
  causeSchema,
  measurementSchema,
  rejectionSchema,
  skipSchema,
  tableSchema,
  unclaimedSchema,
} from './schemas/measurement.js'
import type { rulesSchema } from './schemas/rules.js'

/** Raised when the same answers of a tool can give other findings than they did. Floors say which one recorded them. */
export const SCORING_REVISION = 5

/** The heading of a table's column that quotes the corpus, by which `embedSource: false` knows to leave it out. */
export const SOURCE_LINE_COLUMN = 'source line'

export type Measurement = z.infer<typeof measurementSchema>
export type Rules = z.infer<typeof rulesSchema>
export type Rejection = z.infer<typeof rejectionSchema>
export type Skip = z.infer<typeof skipSchema>
export type Cause = z.infer<typeof causeSchema>
export type Unclaimed = z.infer<typeof unclaimedSchema>
export type Table = z.infer<typeof tableSchema>

/** What a track returns: a Measurement before the suite gives it its names. */
export type Score = Omit<Measurement, 'suite' | 'population' | 'arm' | 'rival' | 'track' | 'language'> & { answers: Answers }
