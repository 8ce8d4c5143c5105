import { own } from '../../model/order.js'
import { type Counting, plainCounting } from './positions.js'

export interface Habits extends Counting {
  /** The range of a named definition always holds its name, so one that does not proves the index stale. */
  exactNames: boolean
}

const BYTES: Habits = { ...plainCounting('utf-8'), exactNames: false }

const KNOWN: Record<string, Habits> = {
  'scip-typescript': { encoding: 'utf-16', breaks: 'cr and separators', countsBom: false, exactNames: true },
  // It is built on Pyright, which is TypeScript, so its columns are not Python's code points.
  'scip-python': { encoding: 'utf-16', breaks: 'cr', countsBom: true, exactNames: true },
  'scip-go': BYTES,
  'scip-clang': BYTES,
  'scip-ruby': BYTES,
  'rust-analyzer': BYTES,
}

/** What an index does not say about itself. Most indexers leave `position_encoding` unset. */
export function habitsOf(indexer: string): Habits {
  return own(KNOWN, indexer) ?? { ...BYTES, encoding: 'utf-16' }
}
