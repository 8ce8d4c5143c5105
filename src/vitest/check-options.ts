import { z } from 'zod'
import { validate } from '../model/validate.js'
import type { RecallOptions } from './options.js'

const path = z.string().min(1)
const profile = z.string().regex(/^[\p{L}\p{N}_-]+$/u, 'expected a name of letters, digits and dashes, such as "full"')

const optionsSchema = z
  .strictObject({
    include: z.union([path, z.array(path).min(1)], 'expected a glob or an array of globs'),
    floors: path,
    reports: path,
    cacheDir: path,
    requireReference: z.boolean(),
    profile,
    misses: z.int().nonnegative(),
    embedSource: z.boolean(),
    baseline: path,
  })
  .partial()

const environmentSchema = z
  .object({ RECALL_REQUIRE_REFERENCE: z.stringbool('expected 1 or 0'), RECALL_PROFILE: profile, RECALL_CACHE_DIR: path })
  .partial()

/** The plugin's options, checked, with what the environment overrides. */
export function checkOptions(options: unknown, environment: unknown): RecallOptions {
  const given = validate(optionsSchema, options, 'recall() options')
  const env = validate(environmentSchema, environment, 'The environment')
  return {
    ...given,
    requireReference: env.RECALL_REQUIRE_REFERENCE ?? given.requireReference,
    profile: env.RECALL_PROFILE ?? given.profile,
    cacheDir: env.RECALL_CACHE_DIR ?? given.cacheDir,
  }
}
