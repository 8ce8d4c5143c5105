import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { isCI } from 'std-env'
import { packageFile } from '../system/paths.js'
import type { Embedding, Settings } from './settings.js'

export interface RecallOptions {
  /** Globs of the files that hold suites. */
  include?: string | string[]
  /** The folder of floors and ledgers. */
  floors?: string
  /** The folder that a complete run writes its report to. */
  reports?: string
  /** For downloads and parsed files. RECALL_CACHE_DIR overrides it. */
  cacheDir?: string
  /** Fails where a population is unmeasured or has no floors. By default, on in CI. RECALL_REQUIRE_REFERENCE overrides it. */
  requireReference?: boolean
  /** RECALL_PROFILE overrides it. */
  profile?: string
  /** How many findings of each metric the Markdown report shows. */
  misses?: number
  /** Whether failures and reports quote the corpus. In CI, by default, only generated code and files that git tracks here. */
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
    runFolder: '',
    requireReference: given.requireReference ?? isCI,
    profile: given.profile ?? 'fast',
    misses: given.misses ?? 60,
    embedding: embeddingOf(given.embedSource),
    baseline: given.baseline && resolve(root, given.baseline),
    listsInputs: false,
    audience: { isVsCode: false, wantsAnnotations: false, readsWatchScreen: false },
    request: {},
  }
}

function embeddingOf(embedSource: boolean | undefined): Embedding {
  if (embedSource === undefined) return isCI ? 'tracked' : 'all'
  return embedSource ? 'all' : 'none'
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
