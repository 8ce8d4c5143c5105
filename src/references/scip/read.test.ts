import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { define, encodeIndex, symbol, use } from '../../../test/support/scip.js'
import { ROW, roleOf, symbolOf } from './document.js'
import { readIndex } from './read.js'

function reader() {
  const path = join(folderWith(), 'index.scip')
  return (bytes) => {
    writeFileSync(path, bytes)
    return readIndex({ path, name: 'The index' }, new AbortController().signal)
  }
}

function occurrences({ documents, symbols }) {
  return documents.map(({ rows }) =>
    Array.from({ length: rows.length / ROW }, (_, at) => {
      const [a, b, c, d, word] = rows.subarray(at * ROW, (at + 1) * ROW)
      return [a < 0 ? 'no range' : [a, b, c, d], symbols.text(symbolOf(word)), roleOf(word)]
    }),
  )
}

const DOCUMENTS = ['a', 'b', 'c'].map((name) => ({
  relativePath: `${name}.ts`,
  positionEncoding: 2,
  occurrences: [define(`${name}().`, 0, 9, 10), use('a().', 300, 0, 301, 1), { symbol: 'local 1', singleLineRange: { line: 2 } }],
  symbols: [{ symbol: symbol(`${name}().`), documentation: ['Words.'] }],
}))
const WHOLE = encodeIndex(DOCUMENTS)

describe('reading', () => {
  test('packed and typed ranges, with the typed one first and its zeros absent', async () => {
    const occurrence = [
      use('a.', 1, 2, 3),
      use('a.', 1, 2, 3, 4),
      { ...use('a.', 9, 9, 9), singleLineRange: { endCharacter: 5 } },
      { ...use('a.'), multiLineRange: { startCharacter: 1, endLine: 2 } },
      use('a.'),
      use('a.', 1, 2, 3, 4, 5),
      use('a.', -1, 0, 1),
    ]
    const [rows] = occurrences(await reader()(encodeIndex([{ relativePath: 'a', occurrences: occurrence }])))
    expect(rows.map(([range]) => range)).toEqual([
      [1, 2, 1, 3],
      [1, 2, 3, 4],
      [0, 0, 0, 5],
      [0, 1, 2, 0],
      ...Array(3).fill('no range'),
    ])
  })

  test('a range that is not packed, and metadata that comes last', async () => {
    const occurrence = [0x08, 4, 0x08, 5, 0x08, 6, 0x12, 1, 0x78]
    const index = await reader()(Buffer.from([0x12, 11, 0x12, 9, ...occurrence, ...encodeIndex([])]))
    expect(occurrences(index)).toEqual([[[[4, 5, 4, 6], 'x', 0]]])
    expect(index.indexer).toEqual({ name: 'some-indexer', version: '1.2.3' })
  })

  test('whatever protobufjs writes comes back, plain or gzipped', async () => {
    const read = reader()
    const range = fc.array(fc.nat(), { minLength: 4, maxLength: 4 })
    const text = fc.string({ unit: 'grapheme', maxLength: 6 }).map(symbol)
    const occurrence = fc.record({ range, symbol: text, symbolRoles: fc.constantFrom(0, 1, 8, 9, 64, 65) })
    const documents = fc.array(fc.array(occurrence, { maxLength: 400, size: 'max' }), { minLength: 1, maxLength: 4 })
    const property = fc.asyncProperty(documents, fc.boolean(), async (all, zipped) => {
      const bytes = encodeIndex(all.map((each) => ({ relativePath: 'a', occurrences: each })))
      const index = await read(zipped ? gzipSync(bytes) : bytes)
      const role = (roles) => (roles % 2 ? 1 : roles === 64 ? 2 : 0)
      expect(occurrences(index)).toEqual(all.map((each) => each.map((one) => [one.range, one.symbol, role(one.symbolRoles)])))
      expect(index.symbols.size - 1).toBe(new Set(all.flat().map((one) => one.symbol)).size)
    })
    await fc.assert(property, { seed: 5, numRuns: 15 })
  })

  test('a chunk of the stream may end anywhere in a document or its header', async () => {
    const read = reader()
    const expected = occurrences(await read(WHOLE))
    const padded = (size) => encodeIndex([{ ...DOCUMENTS[0], text: 'x'.repeat(size) }])
    const fillsChunk = 2 ** 20 - (padded(2 ** 20).length - 2 ** 20)
    const after = WHOLE.subarray(encodeIndex(DOCUMENTS.slice(0, 1)).length)
    for (const shift of [-25, -20, -19, -3, -2, -1, 0, 1, 2]) {
      expect(occurrences(await read(Buffer.concat([padded(fillsChunk + shift), after])))).toEqual(expected)
    }
  })

  test('documents larger than a chunk of the stream', async () => {
    const documents = DOCUMENTS.map((document) => ({ ...document, text: 'x'.repeat(1_500_000) }))
    const read = reader()
    const expected = occurrences(await read(WHOLE))
    expect(occurrences(await read(encodeIndex(documents)))).toEqual(expected)
    expect(occurrences(await read(gzipSync(encodeIndex(documents))))).toEqual(expected)
  })
})

describe('refusing', () => {
  test.each([
    ['nothing', '', 'The index is empty. Run the indexer again'],
    ['a gzip of nothing', gzipSync(''), 'is empty'],
    ['metadata alone', encodeIndex([]), 'it holds no documents'],
    ['one byte less', WHOLE.subarray(0, -1), /cut short after 2 whole documents: 1 of the \d+ bytes/],
    ['half a gzip', gzipSync(WHOLE).subarray(0, -9), 'its gzip stream has no end'],
    ['a wrong gzip checksum', Buffer.concat([gzipSync(WHOLE).subarray(0, -8), Buffer.alloc(8, 1)]), 'is damaged: gzip says'],
    ['JSON', '\uFEFF\n{\n  "metadata": {}, "documents": []}', 'is JSON, not a binary SCIP index'],
    ['LSIF', '{"id":1,"type":"vertex","label":"metaData"}\n', 'is LSIF, not SCIP'],
    ['an LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', 'git lfs pull'],
    ['prose', 'Some notes on the weather of late.', 'is not a SCIP index'],
    ['a tail of zeros', Buffer.concat([WHOLE, Buffer.alloc(64)]), 'is damaged after 3 whole documents'],
    ['a length of 4 GiB', Buffer.concat([WHOLE, Buffer.from([0x12, 255, 255, 255, 255, 15])]), 'claims 4096 MiB'],
  ])('%s', async (_, bytes, message) => {
    await expect(reader()(bytes)).rejects.toThrow(message)
  })

  test('a missing file and a folder', async () => {
    const read = (path) => readIndex({ path, name: 'The index' }, new AbortController().signal)
    await expect(read(join(folderWith(), 'none'))).rejects.toThrow('does not exist')
    await expect(read(folderWith())).rejects.toThrow('Cannot read The index')
  })

  test('every cut that is not between two documents', async () => {
    const read = reader()
    const accepted = []
    for (let length = 0; length <= WHOLE.length; length++) {
      await read(WHOLE.subarray(0, length)).then(
        () => accepted.push(length),
        (error) => expect(error.message).toMatch(/is empty|cut short/),
      )
    }
    expect(accepted).toEqual([1, 2, 3].map((count) => encodeIndex(DOCUMENTS.slice(0, count)).length))
  })
})
