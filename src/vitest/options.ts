import { tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { z } from 'zod'
import { validate } from '../model/validate.js'
import type { Settings } from './settings.js'

export interface RecallOptions {
  /** Globs of the files that hold suites. */
  include?: string | string[]
  /** The folder of floors and ledgers. */
  floors?: string
  /** The folder that a complete run writes its report to. */
  reports?: string
  /** For downloads and parsed files. RECALL_CACHE_DIR overrides it. */
  cacheDir?: string
  /** Fails where floors are not enforced, or where something with floors was not measured. Also RECALL_REQUIRE_REFERENCE=1. */
  requireReference?: boolean
  /** RECALL_PROFILE overrides it. */
  profile?: string
  /** How many findings of each metric the Markdown report shows. */
  misses?: number
  /** A report to list regressions against, instead of the recorded counts. */
  baseline?: string
}

const path = z.string().min(1)
const profile = z.string().regex(/^[\p{L}\p{N}_-]+$/u, 'expected a name of letters, digits and dashes, such as "full"')

const optionsSchema = z.strictObject({
  include: z.union([path, z.array(path).min(1)], 'expected a glob or an array of globs').default('**/*.recall.{ts,js,mts,mjs}'),
  floors: path.default('floors'),
  reports: path.default('reports'),
  cacheDir: path.default('node_modules/.cache/vitest-recall'),
  requireReference: z.boolean().default(false),
  profile: profile.default('fast'),
  misses: z.int().nonnegative().default(60),
  baseline: path.optional(),
})

const environmentSchema = z.object({
  RECALL_REQUIRE_REFERENCE: z.stringbool('expected 1 or 0').optional(),
  RECALL_PROFILE: profile.optional(),
  RECALL_CACHE_DIR: path.optional(),
})

export function resolveSettings(options: RecallOptions, root: string, watch: boolean): Settings {
  const given = validate(optionsSchema, options, 'recall() options')
  const set = Object.entries(process.env).filter(([name, value]) => name.startsWith('RECALL_') && value?.trim())
  const env = validate(
    environmentSchema,
    Object.fromEntries(set.map(([name, value]) => [name, value?.trim()])),
    'The environment',
  )
  return {
    root: resolve(root),
    include: [given.include].flat(),
    floors: resolve(root, given.floors),
    reports: resolve(root, given.reports),
    cacheDir: resolve(root, env.RECALL_CACHE_DIR ?? given.cacheDir),
    turns: resolve(tmpdir(), `recall-turns-${process.pid}-${Math.round(performance.timeOrigin)}`),
    requireReference: env.RECALL_REQUIRE_REFERENCE ?? given.requireReference,
    profile: env.RECALL_PROFILE ?? given.profile,
    misses: given.misses,
    baseline: given.baseline && resolve(root, given.baseline),
    watch,
    request: {},
  }
}
