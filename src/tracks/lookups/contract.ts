import type { Ref } from '../refs/ref.js'

type Answer<Value> = Value | Promise<Value>

/** What a population returns here. What it leaves out is absent. */
export interface Lookups {
  /** The tool's results for a query, best first. The query is the name of a definition. */
  locate?: ((query: string) => Answer<readonly Ref[]>) | undefined
  /** Every definition of exactly this name. */
  resolve?: ((name: string) => Answer<readonly Ref[]>) | undefined
  /** Whether a chain of calls leads from the first to the second. */
  path?: ((from: Ref, to: Ref) => Answer<boolean>) | undefined
}
