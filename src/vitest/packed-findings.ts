// Vitest copies a test's meta several times on its way to the reporter, so findings travel packed. Neighbours share most
// of their fields, so each field is written as runs of equal values. Unpacked, they share those values in memory too.
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Finding } from '../model/finding.js'

// In batches, neither side ever holds the JSON of all.
const FINDINGS_IN_A_BATCH = 5000

/** Each value holds from its start up to the next one's. `null` stands for none. */
interface Runs {
  starts: number[]
  values: unknown[]
}

type Batch = { length: number; fields: [keyof Finding, Runs][] }

// A record, so that the compiler asks for any new field.
const FIELDS = Object.keys({
  metric: 0,
  what: 0,
  source: 0,
  file: 0,
  name: 0,
  count: 0,
  outcome: 0,
  detail: 0,
  line: 0,
  text: 0,
  tags: 0,
  cause: 0,
  insteadOf: 0,
  since: 0,
} satisfies Record<keyof Finding, 0>) as (keyof Finding)[]

export function packFindings(findings: readonly Finding[]): string[] {
  const batches: string[] = []
  for (let start = 0; start < findings.length; start += FINDINGS_IN_A_BATCH) {
    const some = findings.slice(start, start + FINDINGS_IN_A_BATCH)
    const batch: Batch = { length: some.length, fields: FIELDS.map((field) => [field, runsOf(some, field)]) }
    batches.push(deflateRawSync(JSON.stringify(batch), { level: constants.Z_BEST_SPEED }).toString('base64'))
  }
  return batches
}

export function unpackFindings(batches: readonly string[]): Finding[] {
  return batches.flatMap((batch) => {
    const { length, fields } = JSON.parse(inflateRawSync(Buffer.from(batch, 'base64')).toString()) as Batch
    const findings = Array.from({ length }, (): Partial<Record<keyof Finding, unknown>> => ({}))
    for (const [field, { starts, values }] of fields) {
      values.forEach((value, run) => {
        if (value !== null) for (const finding of findings.slice(starts[run], starts[run + 1])) finding[field] = value
      })
    }
    return findings as Finding[]
  })
}

function runsOf(findings: readonly Finding[], field: keyof Finding): Runs {
  const runs: Runs = { starts: [], values: [] }
  let last: unknown
  findings.forEach((finding, index) => {
    if (finding[field] === last) return
    last = finding[field]
    runs.starts.push(index)
    runs.values.push(last)
  })
  return runs
}
