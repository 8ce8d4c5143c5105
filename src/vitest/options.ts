import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { packageFile } from '../system/paths.js'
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
  /** With `false`, no written report holds a line of the corpus. */
  embedSource?: boolean
  /** A report to list regressions against, instead of the recorded counts. */
  baseline?: string
}

export function resolveSettings(options: RecallOptions, root: string): Settings {
  const given = withEnvironment(options)
  return {
    root: resolve(root),
    include: [given.include ?? '**/*.recall.{ts,js,mts,mjs}'].flat(),
    floors: resolve(root, given.floors ?? 'floors'),
    reports: resolve(root, given.reports ?? 'reports'),
    cacheDir: resolve(root, given.cacheDir ?? 'node_modules/.cache/vitest-recall'),
    turns: resolve(tmpdir(), `recall-turns-${process.pid}-${Math.round(performance.timeOrigin)}`),
    requireReference: given.requireReference ?? false,
    profile: given.profile ?? 'fast',
    misses: given.misses ?? 60,
    embedSource: given.embedSource ?? true,
    baseline: given.baseline && resolve(root, given.baseline),
    listsInputs: false,
    audience: { isVsCode: false, wantsAnnotations: false, readsWatchScreen: false },
    request: {},
  }
}

function withEnvironment(options: RecallOptions): RecallOptions {
  const env = Object.entries(process.env).flatMap(([name, value]) =>
    name.startsWith('RECALL_') && value?.trim() ? [[name, value.trim()]] : [],
  )
  // No worker starts until this returns, so zod is loaded only when there is something to check.
  if (env.length === 0 && JSON.stringify(options) === '{}') return {}
  const { checkOptions } = createRequire(import.meta.url)(
    packageFile('dist/vitest/check-options.js'),
  ) as typeof import('./check-options.js')
  return checkOptions(options, Object.fromEntries(env))
}
