import type { EndRef, Ref } from '../refs/ref.js'

type Answer<Value> = Value | Promise<Value>

/** What a population returns here. What it leaves out is absent. */
export interface Lookups {
  /** The tool's results for a query, best first. The query is the name of a definition. */
  locate?: ((query: string) => Answer<readonly Ref[]>) | undefined
  /** Every definition of exactly this name. */
  resolve?: ((name: string) => Answer<readonly Ref[]>) | undefined
  /** Whether a chain of calls leads from the first to the second. */
  path?: ((from: Ref, to: Ref) => Answer<boolean>) | undefined
  /** What calls this function, or constructs this type. A ref with no `name` is a file's top level. */
  callers?: ((ref: Ref) => Answer<readonly EndRef[]>) | undefined
  /** What reaches it in up to `depth` calls. */
  impact?: ((ref: Ref, depth: number) => Answer<readonly EndRef[]>) | undefined
}

/** @internal */
export const LOOKUPS = ['locate', 'resolve', 'path', 'callers', 'impact'] as const

/** @internal */
export type Lookup = (typeof LOOKUPS)[number]

/** @internal Each lookup's metrics. The first is the one that its misses count against. */
export const METRICS = {
  locate: ['locate-top-1'],
  resolve: ['resolve'],
  path: ['path'],
  callers: ['callers', 'caller-precision', 'callers-complete'],
  impact: ['impact', 'impact-precision'],
} as const

/** @internal */
export const ACCURACY: readonly string[] = LOOKUPS.flatMap((lookup) => METRICS[lookup])
