import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, scoreOf, testContext } from '../../../test/support/context.js'
import { define, encodeIndex } from '../../../test/support/scip.js'
import { findRustAnalyzer, RUST_ENV, SERVERS, smallProject } from '../../../test/support/servers.js'
import { figures, scoreOn } from '../../../test/support/toy.js'
import { python, rust, scip } from '../../references.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { resolutionTrack } from '../../tracks/resolution/track.js'
import { lspDefinitions } from '../lsp/definitions.js'
import { scipDefinitions } from './population.js'

const SLOW = { timeout: 240_000 }
const withEmptyCache = () => testContext({ cacheDir: folderWith() })

test('scip-python runs as its README spells the command', SLOW, async ({ skip }) => {
  const index = scipDefinitions(scip({ run: ['scip-python', 'index', '.', '--project-name=jobs'] }))
  const track = extractionTrack({ reference: python(), corpus: smallProject('python'), populations: { index } })
  const score = await orSkip(skip, scoreOf(track, 'index', withEmptyCache()))
  expect(figures(score)).toMatchObject({ 'recall.class': '1/1', 'recall.function': '1/1', 'recall.method': '2/2', spans: '4/4' })
})

test("rust-analyzer's index lists methods and modules, and its server agrees with it", SLOW, async ({ skip }) => {
  await orSkip(skip, findRustAnalyzer())
  const index = scip({ run: ['rust-analyzer', 'scip', '.'], env: RUST_ENV })
  const corpus = smallProject('rust')
  const context = withEmptyCache()
  const extraction = extractionTrack({ reference: rust(), corpus, populations: { index: scipDefinitions(index) } })
  const listed = await orSkip(skip, scoreOf(extraction, 'index', context))
  expect(listed.findings).toEqual([])
  expect(figures(listed)).toMatchObject({ 'recall.method': '3/3', 'recall.module': '1/1', spans: '9/9' })

  const server = lspDefinitions({ ...SERVERS['rust-analyzer'](), timeout: 30_000 })
  const resolved = await scoreOf(resolutionTrack({ reference: index, corpus, populations: { server } }), 'server', context)
  expect(resolved.findings).toEqual([])
  expect(resolved.metrics.resolved.count).toBeGreaterThan(9)
})

test('an enclosing range gives the last line, packed or typed', async () => {
  const ranges = [
    { enclosingRange: [0, 0, 7] },
    { enclosingRange: [1, 0, 1, 7] },
    { enclosingRange: [2, 0, 3, 0] },
    { singleLineEnclosingRange: { line: 3, endCharacter: 7 } },
    { multiLineEnclosingRange: { startLine: 4, endLine: 5, endCharacter: 1 }, enclosingRange: [4, 0, 7] },
    {},
  ]
  const names = [...'ABCDEF']
  const occurrences = ranges.map((range, line) => ({ ...define(`${names[line]}#`, line, 6, 7), ...range }))
  const file = join(folderWith({ 'index.scip': encodeIndex([{ relativePath: 'a.toy', occurrences }]) }), 'index.scip')
  const population = scipDefinitions(scip(file))
  let listings
  const watched = { ...population, extract: async (job) => (listings = await population.extract(job)) }
  await scoreOn({ 'a.toy': names.map((name) => `class ${name}\n`).join('') }, watched)
  expect(listings.get('a.toy').definitions.map(({ endLine }) => endLine)).toEqual([1, 2, 3, 4, 6, undefined])
})
