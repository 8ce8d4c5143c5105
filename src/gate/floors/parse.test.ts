import { expect, test } from 'vitest'
import { knownOf } from '../../model/known.js'
import { formatFloors } from './format.js'
import { formatHashes, parseHashes } from './hashes.js'
import { formatLedger, parseLedger } from './ledger.js'
import { parseFloors } from './parse.js'

const file = (floor, versions = '"3"') => `{
  "format": 3,
  "sets": [{ "reference": "cpython", "versions": ${versions},
    "populations": { "mine": { "recall.method": ${floor} } } }]
}`
const read = (text) => parseFloors(text, 'floors/python.json').floors

test.for([
  ['a number', file('86')],
  ['a percent sign', file('"86%"')],
  ['a quoted number', file('" 86 % "')],
  ['an object', file('{ "floor": "86%" }')],
  ['a BOM and CRLF', `\uFEFF${file('86').replaceAll('\n', '\r\n')}`],
  ['comments and a trailing comma', file('86, /* why */ // and why\n')],
  ['a bare version', file('86', '3')],
])('reads %s', ([, text]) => {
  expect(read(text).sets).toEqual([
    { reference: 'cpython', versions: '3', populations: { mine: { 'recall.method': { floor: 86 } } } },
  ])
})

test('a bare 2.10 is not 2.1', () => {
  expect(read(file('86', '2.10')).sets[0].versions).toBe('2.10')
})

test.for([
  [file('101'), /python\.json:4:49: .*recall\.method.* is 101; a floor is a percentage, so it cannot be above 100/],
  [file('"120%"'), /:4:49: .*above 100/],
  [file('{ "floor": 101 }'), /:4:60: .*above 100/],
  [file('0.86'), /:4:49: .*write 86 and not 0\.86/],
  [file('-1'), /:4:49: .*expected a percentage/],
  [file('"86,5"'), /:4:49: .*expected a percentage/],
  [file('86%'), /:4:51: invalid symbol at "%"/],
  [file('{ "flor": 86 }'), /:4:49: unknown key: "flor"/],
  [file('86, "recall.method": 10'), /:4:53: "recall\.method" stands twice/],
  [file('86', '"latest"'), /:3:50: "latest" is not a semver range/],
  [file('86').replace('"format": 3', '"format": 4, "new": true'), /has format 4, which is newer/],
  [file('86').replace('"format": 3,', ''), /format is nothing; expected "format": 3/],
  [file('\n<<<<<<< HEAD\n86\n=======\n87\n>>>>>>> b\n'), /:5: a merge left conflict markers/],
  [file('86').slice(0, -4), /at the end of the file/],
  [' \n', /is empty/],
])('names the cause and the place: %#', ([text, message]) => {
  expect(() => read(text)).toThrow(message)
})

test('rewriting keeps comments with what they describe', () => {
  const typed = `// Ask before changing.\n${file('86 // multi-line signatures\n')}`
  const floors = read(typed)
  floors.sets[0].populations.mine = { files: { floor: 99 }, 'recall.method': { floor: 90, count: 91, of: 100 } }
  expect(formatFloors(floors, typed)).toBe(`// Ask before changing.
{
  "format": 3,
  "sets": [
    {
      "reference": "cpython",
      "versions": "3",
      "populations": {
        "mine": {
          "files": { "floor": 99 },
          // multi-line signatures
          "recall.method": { "floor": 90, "count": 91, "of": 100 }
        }
      }
    }
  ]
}
`)
})

const ledger =
  '# vitest-recall ledger, format 1\n\n["cpython", "3.11.7", "mine"]\nlib\ta.py\tmissing file\nlib\tb.py\tmissing method\tA.run\t2\n'

test('a ledger survives a BOM, CRLF and a line that a merge repeated', () => {
  const saved = `\uFEFF${ledger}lib\ta.py\tmissing file  \n`.replaceAll('\n', '\r\n')
  expect(formatLedger(parseLedger(saved, 'x'))).toBe(ledger)
})

test('a long ledger names each file and sort once, and reads back whole', () => {
  const keys = Array.from({ length: 1000 }, (_, index) => [`lib\tz.py\tmissing method\tZ.m${1000 + index}`, 1])
  const known = knownOf([
    ['lib\t\tmissing package\tleft-pad', 1],
    ['lib\ta.py\tinvented class\tif', 3],
    ['lib\ta.py\tmissing file\t', 1],
    ['lib\ta.py\tmissing method\tA.run', 1],
    ['lib\ta.py\tmissing method\tA.stop', 2],
    ['lib\ta.py\tunowned method\tA.run', 1],
    ...keys,
  ])
  const long = new Map([['["cpython", "3.11.7", "mine"]', known]])
  const text = formatLedger(long)
  expect(text.split('\n').slice(0, 17)).toEqual([
    '# vitest-recall ledger, format 2',
    '',
    '["cpython", "3.11.7", "mine"]',
    'lib\t\tmissing package\tleft-pad',
    'lib\ta.py',
    '\tinvented class',
    '\t\tif\t3',
    'lib\ta.py\tmissing file',
    'lib\ta.py',
    '\tmissing method',
    '\t\tA.run',
    '\t\tA.stop\t2',
    '\tunowned method',
    '\t\tA.run',
    'lib\tz.py',
    '\tmissing method',
    '\t\tZ.m1000',
  ])
  expect(parseLedger(`\uFEFF${text.replaceAll('\n', ' \r\n')}`, 'x')).toEqual(long)
  expect(() => parseLedger(text.replace('\tinvented class\n', ''), 'x')).toThrow(/x:6: expected/)
})

test('file hashes survive odd paths, a BOM and CRLF, and a bad line is named', () => {
  const hashes = new Map([['["lib", "v1"]', { 'a b/größe\t.py': '0123456789', '[id].py': 'abcdef0123', 'unreadable.py': '' }]])
  const text = formatHashes(hashes)
  expect(parseHashes(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'x')).toEqual(hashes)
  expect(() => parseHashes(text.replace('abcdef0123\t', 'abcdef0123 '), 'x')).toThrow(/x:4: .*a hash and a path/)
})

test.for([
  [ledger.replace('format 1', 'format 3'), /has format 3, which is newer/],
  [ledger.replaceAll('\t', '    '), /x:4: expected a \[section\], or under one a finding with tabs/],
  [`${ledger}=======\n`, /x:6: a merge left conflict markers/],
  ['', /x:1: expected "# vitest-recall ledger, format 1"/],
])('a bad ledger is named by its line: %#', ([text, message]) => {
  expect(() => parseLedger(text, 'x')).toThrow(message)
})
