import type { ShrinkTarget } from '../model/explanation.js'

/** What the `vitest-recall` command asks of a run. */
export interface Request {
  /** Suite ids. The others are skipped. */
  only?: string[]
  population?: string
  noIndex?: boolean
  /** Lists this many findings of each metric in the terminal. */
  misses?: number
  /** With a job, tests assert nothing and the reporter stays silent. */
  job?: { type: 'measure' } | { type: 'explain'; file?: string } | { type: 'shrink'; target: ShrinkTarget }
}

/** The plugin's options, resolved, as workers and the reporter get them. Paths are absolute. */
export interface Settings {
  root: string
  include: string[]
  floors: string
  reports: string
  cacheDir: string
  /** Where the workers of this process take turns, so that a release's timing runs alone. */
  turns: string
  requireReference: boolean
  profile: string
  misses: number
  embedSource: boolean
  baseline?: string | undefined
  watch: boolean
  request: Request
}

declare module 'vitest' {
  interface ProvidedContext {
    recall?: Settings
  }
}
