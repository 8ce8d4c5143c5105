import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { define, definition, figures, jsonl, reference, resolveWith, tableOf, use } from '../../../test/support/scip.js'
import { dir } from '../../corpus/dir.js'
import { scip } from '../../references/scip/scip.js'
import { answers } from '../../tools/answers/population.js'
import { perFile } from '../../tools/per-file/population.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { resolutionTrack } from './track.js'

const files = { 'a.ts': 'run\nrun\nrun\n' }
const index = [{ relativePath: 'a.ts', occurrences: [define('run().', 0, 0, 3), use('run().', 1, 0, 3), use('run().', 2, 0, 3)] }]
const RECORDS = [{ type: 'meta', tool: 'mine\u2028 1' }, definition('a.ts:1:0', 'run'), reference('a.ts:2:0', 'a.ts:1:0')]
const TEXT = jsonl(RECORDS)
const score = (given) => resolveWith({ files, index, given })

test.each([
  ['reversed', RECORDS.toReversed()],
  ['gzipped', gzipSync(TEXT)],
  ['with a BOM, CRLF and blank lines', `\uFEFF${TEXT.replaceAll('\n', '\r\n \r\n')}`],
  ['with no last newline', TEXT.trimEnd()],
  ['twice over', `\uFEFF${TEXT}\uFEFF${TEXT}`],
  ['in UTF-16, as PowerShell redirects', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['from perRepo', perRepo(async () => RECORDS)],
  [
    'from a generator, with absolute paths',
    perRepo(async function* ({ root }) {
      for (const record of RECORDS) yield record.path ? { ...record, path: join(root, record.path) } : record
    }),
  ],
])('the same answers %s give the same score', async (_, given) => {
  const clean = await score(RECORDS)
  expect(figures(clean).resolved).toBe('1/2')
  // Each record twice is another answer, though it scores the same.
  expect({ ...(await score(given)), answers: clean.answers }).toEqual(clean)
})

test('a candidate with no name is known by the word that it points at', async () => {
  const result = await score([definition('a.ts:1:0', 'run'), reference('a.ts:2:0', 'a.ts:3:0')])
  expect(tableOf(result, 'Errors by class')['same name']).toEqual([1, 1])
})

describe('refusing', () => {
  test.each([
    ['an empty file', '\n', 'The answers file answers is empty'],
    ['half a record', TEXT.slice(0, -9), 'answers, line 3: this is not JSON'],
    ['half a gzip', gzipSync(TEXT).subarray(0, -4), 'Write the answers again'],
    ['an unknown type', `\n\n{"type":"call"}`, 'line 3: type is "call"; expected a record whose type is'],
    ['a wrong field', [reference('a.ts:2:0', { path: 'a.ts', line: '1', column: 0 })], 'line 1: candidates[0].line is "1"'],
    ['line 0', [RECORDS[0], reference('a.ts:1:0', 'a.ts:0:0')], 'line 2: a line is 0, but lines start at 1'],
    ['two kinds of meta', [...RECORDS, { type: 'meta', lineBase: 0 }], 'line 4: this meta record differs'],
    ['foreign paths', [reference('src/a.ts:2:0', 'src/a.ts:1:0')], 'It gave "src/a.ts"; a real one is "a.ts"'],
    ['answers that all miss', Array(20).fill(reference('a.ts:2:9', 'a.ts:1:1')), 'stands on a reference'],
    ['a bad record from perRepo', perRepo(() => [RECORDS[0], { type: 'file' }]), 'record 2: path is nothing'],
    ['no records from perRepo', perRepo(() => ({ 'a.ts': [] })), 'expected an array or an iterable of records'],
  ])('%s', async (_, given, message) => {
    await expect(score(given)).rejects.toThrow(message)
  })

  test('options that cannot work', () => {
    const options = { reference: scip('index.scip'), corpus: dir('a'), populations: { saved: answers('answers.jsonl') } }
    expect(() => resolutionTrack({ ...options, reference: 'index.scip' })).toThrow("expected scip('index.scip')")
    expect(() => resolutionTrack({ ...options, populations: { mine: perFile(() => []) } })).toThrow(
      'expected answers(), perRepo()',
    )
    expect(() => resolutionTrack({ ...options, corpus: [dir('a'), dir('b')] })).toThrow('describes one source')
  })
})

test.each([
  ['throws', ({ root }) => Promise.reject(new Error(`no config in ${root}`)), 'no config in .'],
  [
    'stalls halfway',
    async function* () {
      yield* RECORDS
      await new Promise(() => {})
    },
    'ran out of time after 0.1 s',
  ],
])('a tool that %s is an error, and keeps its denominator', async (_, run, detail) => {
  const result = await score(perRepo(run, { timeout: 100 }))
  expect(figures(result)).toMatchObject({ errors: 1, resolved: '0/2' })
  expect(result.findings[0]).toMatchObject({ metric: 'errors', detail })
})
