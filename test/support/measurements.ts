import { accept } from '../../src/gate/floors/accept.js'
import { formatFloors } from '../../src/gate/floors/format.js'
import { formatHashes } from '../../src/gate/floors/hashes.js'
import { formatLedger } from '../../src/gate/floors/ledger.js'
import { parseStored } from '../../src/gate/floors/store.js'
import { update } from '../../src/gate/floors/update.js'
import { judgeAgainstFloors } from '../../src/gate/verdict/against-floors.js'
import { verdictOf } from '../../src/gate/verdict/judge.js'
import { SCORING_REVISION } from '../../src/model/measurement.js'
import { hashAnswers } from '../../src/tracks/hash-answers.js'

/**
 * A Measurement of `recall.method`, made by hand. Each source is `{ of, missed, version, hashes, answer }`, where `missed` lists
 * "file name" or just a name, which then lies in a.py. By default the tool's answer differs whenever its misses do.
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
        files: 8,
        ...(source.hashes && { hashes: source.hashes }),
        metrics: metrics([[name, source]]),
      })),
    },
    rules: { scope: 'all' },
    scoring: SCORING_REVISION,
    answers: hashAnswers(entries.flatMap(([source, each]) => answerParts(source, each))),
    metrics: metrics(entries),
    findings: entries.flatMap(([source, { missed }]) =>
      missed.map((each) => ({ metric: 'recall.method', what: 'missing method', source, ...placeOf(each) })),
    ),
    ...rest,
  }
}

function placeOf(miss) {
  const [file, name] = miss.includes(' ') ? miss.split(' ') : ['a.py', miss]
  return { file, name }
}

function answerParts(source, { missed, answer }) {
  const byFile = answer ? [] : missed.map(placeOf).map(({ file, name }) => ({ source, file, answer: name }))
  return [{ source, answer }, ...byFile]
}

export const misses = (count, prefix = 'm') => Array.from({ length: count }, (_, index) => `${prefix}${index}`)

export const nothingStored = () => parseStored('floors/python.json')

/** Floors, ledger and hashes as they are after being written and read again. */
export const saved = ({ floors, ledger, hashes = new Map() }) =>
  parseStored('floors/python.json', formatFloors(floors), formatLedger(ledger), formatHashes(hashes))

/** The same after an edit by hand, which gets the first set and the whole. */
export function edited(stored, change) {
  const copy = structuredClone({ floors: stored.floors, ledger: stored.ledger, hashes: stored.hashes })
  change(copy.floors.sets[0], copy)
  return saved(copy)
}

/** As the first release would have recorded them. */
export const ofFirstRelease = (stored) =>
  edited(stored, (set, { floors, hashes }) => {
    Object.assign(floors, { format: 1, ledger: undefined })
    Object.assign(set, { scoring: undefined, answers: undefined })
    hashes.clear()
  })

const declaredBy = (measurements, declared) => ({ populations: measurements.map(({ population }) => population), ...declared })

/** What is stored after `-u`, or why it left the suite alone. */
export function updating(stored, measurements, declared = {}) {
  const judgements = measurements.map((each) => judgeAgainstFloors(each, stored, { ledger: declared.ledger }))
  const recording = update(judgements, declaredBy(measurements, declared))
  return typeof recording === 'string' ? recording : saved(recording)
}

export const updated = (stored, ...measurements) => updating(stored, measurements)

export const recorded = (...measurements) => updated(nothingStored(), ...measurements)

/** What is stored after `accept`, or the codes of its refusals. */
export function accepting(stored, measurements, { reason, lower, ...declared } = {}) {
  const all = [measurements].flat()
  const { refusals, recording } = accept(all, stored, declaredBy(all, declared), { reason, lower })
  return refusals.length > 0 ? refusals.map(({ code }) => code) : saved(recording)
}

/** The codes of the verdicts on these checks, or "passed". */
export function verdicts(measurement, stored, { checks = ['recall.method', 'nothing lost'], ...options } = {}) {
  const judgement = judgeAgainstFloors(measurement, stored, options)
  return checks.map((check) => verdictOf(judgement, check).code ?? 'passed')
}
