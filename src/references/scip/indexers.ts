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

/** scip-python asks git for the project's version and dies without one. A scratch copy has no `.git`. */
const PYTHON_PROJECT = ['--project-name=project', '--project-version=0']

/** An indexer's command, with what it needs to run in a scratch copy. */
export function completeCommand(words: string[]): string[] {
  const indexer = words.findIndex((word) => /(^|[\\/])scip-python(@[\w.-]+|\.cmd)?$/.test(word))
  if (indexer < 0 || !words.includes('index', indexer)) return words
  const flagOf = (word: string) => word.split('=')[0]
  const given = new Set(words.map(flagOf))
  return [...words, ...PYTHON_PROJECT.filter((word) => !given.has(flagOf(word)))]
}
