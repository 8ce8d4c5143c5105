import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packFindings, unpackFindings } from './packed-findings.js'

// Few values, so that neighbours are often equal. A lone surrogate does not survive a plain trip through UTF-8.
const text = fc.constantFrom('', 'a', 'größe\t"', '\ud800')
const finding = fc.record(
  {
    metric: text,
    what: text,
    source: text,
    file: text,
    name: text,
    count: fc.constantFrom(1, 2),
    detail: text,
    line: fc.constantFrom(1, 7),
    tags: fc.array(text),
    cause: fc.constantFrom(0, 1),
  },
  { requiredKeys: ['metric', 'what', 'source', 'file', 'name'], noNullPrototype: true },
)

test('findings arrive as they left', () => {
  const arrives = (findings) => expect(unpackFindings(packFindings(findings))).toEqual(findings)
  fc.assert(
    fc.property(fc.array(finding), (findings) => void arrives(findings)),
    { seed: 17 },
  )
})

test('a run of equal values goes on from one batch to the next', () => {
  const findings = Array.from({ length: 10_001 }, (_, line) => ({
    metric: 'm',
    what: 'w',
    source: 's',
    file: 'f',
    name: `n${line}`,
  }))
  expect(unpackFindings(packFindings(findings))).toEqual(findings)
})
