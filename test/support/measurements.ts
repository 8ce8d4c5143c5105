import { formatFloors } from '../../src/floors/format.js'
import { formatLedger } from '../../src/floors/ledger.js'
import { raise } from '../../src/floors/raise.js'
import { standingOf } from '../../src/floors/standing.js'
import { parseStored } from '../../src/floors/store.js'

/**
 * A Measurement of `recall.method`, made by hand. Each source is `{ of, missed }`, where `missed` lists
 * "file name" or just a name, which then lies in a.py.
 */
export function measured(sources, { version = '3.11.7', ...rest } = {}) {
  const entries = Object.entries(sources)
  const metrics = (some) => {
    const of = some.reduce((sum, [, source]) => sum + source.of, 0)
    return {
      'recall.method': { count: of - some.flatMap(([, source]) => source.missed).length, of },
      errors: { count: 0, better: 'lower' },
    }
  }
  return {
    suite: 'python',
    population: 'mine',
    track: 'extraction',
    reference: { name: 'cpython', version },
    corpus: {
      version: entries.map(([name, source]) => name + (source.version ?? '')).join('+'),
      sources: entries.map(([name, source]) => ({
        name,
        version: source.version ?? 'v1',
        files: 1,
        metrics: metrics([[name, source]]),
      })),
    },
    rules: { scope: 'all' },
    metrics: metrics(entries),
    findings: entries.flatMap(([source, { missed }]) =>
      missed.map((each) => {
        const [file, name] = each.includes(' ') ? each.split(' ') : ['a.py', each]
        return { metric: 'recall.method', what: 'missing method', source, file, name }
      }),
    ),
    ...rest,
  }
}

export const misses = (count, prefix = 'm') => Array.from({ length: count }, (_, index) => `${prefix}${index}`)

export const nothingStored = () => parseStored('floors/python.json', undefined, undefined)

/** A draft as it is after being written and read again. */
export const saved = ({ floors, ledger }) => parseStored('floors/python.json', formatFloors(floors), formatLedger(ledger))

/** The floors and ledger after `-u` on these measurements. */
export const updated = (stored, ...measurements) =>
  saved(
    raise(
      measurements.map((each) => standingOf(each, stored)),
      undefined,
    ),
  )

export const recorded = (...measurements) => updated(nothingStored(), ...measurements)
