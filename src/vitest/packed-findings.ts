// Vitest copies a test's meta several times on its way to the reporter, so findings travel packed. Neighbours share most
// of their fields, so each field is written as runs of equal values. Unpacked, they share those values in memory too:
// with `v8.serialize`, 400,000 findings keep 1.8 times as much, and take 1.6 times as long to unpack.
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

const FIELDS = Object.keys(blankFinding()) as (keyof Finding)[]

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
    const findings = Array.from({ length }, blankFinding)
    for (const [field, { starts, values }] of fields) {
      if (values.length === 0) continue
      let run = -1
      findings.forEach((finding, index) => {
        if (index === starts[run + 1]) run += 1
        finding[field] = values[run] ?? undefined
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

/** With every key from the start, since an object that grows is slower to fill and larger. */
function blankFinding(): Record<keyof Finding, unknown> {
  return {
    metric: undefined,
    what: undefined,
    source: undefined,
    file: undefined,
    name: undefined,
    count: undefined,
    outcome: undefined,
    detail: undefined,
    line: undefined,
    text: undefined,
    tags: undefined,
    cause: undefined,
    insteadOf: undefined,
  }
}
