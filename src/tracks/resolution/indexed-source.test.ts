import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { define, encodeIndex, figures, reference, resolveWith, use } from '../../../test/support/scip.js'

const TEXT = 'function run() {}\nfunction stop() {}\nrun()\n'
const A = { relativePath: 'a.ts', occurrences: [define('run().', 0, 9, 12), define('stop().', 1, 9, 13), use('run().', 2, 0, 3)] }
const given = [reference('a.ts:3:0', 'a.ts:1:9')]

describe('encodings', () => {
  // Before each name: 5 code points, 6 UTF-16 units, 11 bytes.
  const files = { 'a.ts': '"é日🚀"run\n"é日🚀"run\n' }
  const indexAt = (column, positionEncoding) => [
    {
      relativePath: 'a.ts',
      positionEncoding,
      occurrences: [define('run().', 0, column, column + 3), use('run().', 1, column, column + 3)],
    },
  ]
  const given = [reference('a.ts:2:6', 'a.ts:1:6')]

  test.each([
    ['utf-8', 'as the index declares', { index: indexAt(11, 1), tool: 'scip-typescript' }],
    ['utf-16', 'as the index declares', { index: indexAt(6, 2), encoding: 'utf-8' }],
    ['utf-32', 'as the index declares', { index: indexAt(5, 3) }],
    ['utf-8', 'assumed for scip-go', { index: indexAt(11), tool: 'scip-go' }],
    ['utf-16', 'assumed for scip-python', { index: indexAt(6), tool: 'scip-python' }],
    ['utf-32', 'as the encoding option says', { index: indexAt(5), tool: 'scip-python', encoding: 'utf-32' }],
  ])('%s, %s', async (encoding, reason, options) => {
    const result = await resolveWith({ files, given, ...options })
    expect([figures(result).resolved, result.rules.encoding]).toEqual(['1/1', encoding])
    expect(result.reference.note).toContain(`${encoding}, ${reason}`)
  })

  test('a wrong guess fails, and names the option', async () => {
    await expect(resolveWith({ files, given, index: indexAt(11) })).rejects.toThrow('set `encoding`')
  })

  test('compat drops what an undeclared encoding leaves in doubt, and keeps it in the denominator', async () => {
    const compat = 'pi-codeindex'
    expect(figures(await resolveWith({ files, given, compat, index: indexAt(6) }))).toMatchObject({
      comparable: '0/1',
      resolved: '0/1',
    })
    expect(figures(await resolveWith({ files, given, compat, index: indexAt(11, 1) })).resolved).toBe('1/1')
  })

  test.each([
    ['utf-8', 11],
    ['utf-32', 5],
  ])('answers in %s, with other bases', async (encoding, column) => {
    const given = [
      reference(`a.ts:1:${column + 1}`, `a.ts:0:${column + 1}`),
      { type: 'meta', encoding, lineBase: 0, columnBase: 1 },
    ]
    expect(figures(await resolveWith({ files, given, index: indexAt(6) })).resolved).toBe('1/1')
  })

  test.each([0, 3])('an unknown indexer may put a name after a BOM at byte %i', async (column) => {
    const index = [
      {
        relativePath: 'a.ts',
        positionEncoding: 1,
        occurrences: [define('run().', 0, column, column + 3), use('run().', 1, 0, 3)],
      },
    ]
    const given = [reference('a.ts:2:0', 'a.ts:1:1')]
    expect(figures(await resolveWith({ files: { 'a.ts': '\uFEFFrun\nrun' }, given, index })).resolved).toBe('1/1')
  })
})

describe('paths', () => {
  test.each([
    ['backslashes', 'sü b\\a.ts', 'file:///elsewhere'],
    ['decomposed letters', './su\u0308 b/a.ts', 'not a URL %'],
    ['a root on another machine', '/ci/my job/sü b/a.ts', 'file:///ci/my%20job/'],
    ['a root on Windows', 'C:\\ci\\sü b\\a.ts', 'file:///c:/ci'],
  ])('%s', async (_, relativePath, projectRoot) => {
    const index = encodeIndex([{ ...A, relativePath }], { projectRoot })
    const given = [reference('sü b/a.ts:3:0', './sü b\\a.ts:1:9')]
    expect(figures(await resolveWith({ files: { 'sü b/a.ts': TEXT }, index, given })).resolved).toBe('1/1')
  })

  test('an index of another folder or language fails', async () => {
    await expect(resolveWith({ files: { 'src/a.ts': TEXT }, index: [A] })).rejects.toThrow(
      'none of its 1 paths is a corpus file. It has "a.ts", and the corpus has "src/a.ts"',
    )
    await expect(resolveWith({ files: { 'a.go': '' }, index: [A] })).rejects.toThrow('has paths such as "a.ts"')
  })

  test("files in the index's language that it lacks are a defect, and are listed", async () => {
    const result = await resolveWith({ files: { 'a.ts': TEXT, 'b.ts': '', 'README.md': '' }, index: [A], given })
    expect(result.metrics.unindexed).toEqual({ count: 1, better: 'lower' })
    expect(result.rejected).toEqual([{ source: 'repo', file: 'b.ts', reason: 'not in the index' }])
  })

  test('an index with nothing to resolve fails', async () => {
    const index = [{ ...A, occurrences: A.occurrences.slice(0, 2) }]
    await expect(resolveWith({ files: { 'a.ts': TEXT }, index })).rejects.toThrow('there is nothing to resolve')
  })
})

describe('freshness', () => {
  test.each([
    ['a new first line', `\n${TEXT}`, /2 of 2 definitions, in 1 file.*run at a.ts:1, where the file has no such position/],
    ['a new name', TEXT.replace('stop', 'halt'), /1 of 2 definitions.*stop at a.ts:2, where the source has "halt"/],
    ['a longer name', TEXT.replace('stop', 'stopAll'), /where the source has "stopAll"/],
  ])('%s', async (_, text, message) => {
    for (const compat of [undefined, 'pi-codeindex']) {
      await expect(resolveWith({ files: { 'a.ts': text }, index: [A], compat })).rejects.toThrow(message)
    }
  })

  test('a checkout with CRLF is not stale', async () => {
    expect(figures(await resolveWith({ files: { 'a.ts': TEXT.replaceAll('\n', '\r\n') }, index: [A], given })).resolved).toBe(
      '1/1',
    )
  })

  test('a few definitions that a macro made are let through, unless the indexer makes none', async () => {
    const many = Array.from({ length: 20 }, (_, line) => define(`m${line}/run().`, line, 0, 3))
    const withOne = (odd) => ({
      files: { 'a.ts': TEXT, 'b.ts': `${'run\n'.repeat(20)}derive\n` },
      index: [A, { relativePath: 'b.ts', occurrences: [...many, odd] }],
      given,
    })
    expect(figures(await resolveWith(withOne(define('made().', 20, 0, 6)))).resolved).toBe('1/1')
    await expect(resolveWith(withOne(define('made().', 20, 1, 5)))).rejects.toThrow('is stale')
    await expect(resolveWith({ ...withOne(define('made().', 20, 0, 6)), tool: 'scip-typescript' })).rejects.toThrow('is stale')
  })
})

test('a damaged index gives a score or a clear error, in bounded memory', async () => {
  const typed = { symbol: 'local 1', multiLineRange: { startLine: 1, endLine: 2, endCharacter: 1 } }
  const whole = encodeIndex([A, { relativePath: 'b.ts', positionEncoding: 1, occurrences: [typed, use('run().', 0, 0, 1)] }])
  const bytes = fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constant(Uint8Array.of(255, 255, 255, 127)))
  const edits = fc.array(fc.tuple(fc.nat(whole.length), fc.nat(2), bytes), { minLength: 1, maxLength: 3 })
  const outcomes = new Set()
  const property = fc.asyncProperty(edits, async (all) => {
    const index = all.reduce((from, [at, cut, put]) => Buffer.concat([from.subarray(0, at), put, from.subarray(at + cut)]), whole)
    const before = process.memoryUsage().arrayBuffers
    const outcome = await resolveWith({ files: { 'a.ts': TEXT, 'b.ts': 'é\n\n\n' }, index, given }).then(
      () => 'scored',
      (error) => (error.name === 'RecallError' ? 'refused' : Promise.reject(error)),
    )
    outcomes.add(outcome)
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(8_000_000)
  })
  await fc.assert(property, { seed: 7, numRuns: 500 })
  expect(outcomes).toEqual(new Set(['scored', 'refused']))
})
