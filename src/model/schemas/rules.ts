import { z } from 'zod'

export const rulesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
