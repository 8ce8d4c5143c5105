import { expect, test } from 'vitest'
import { folderWith, scoreOf, testContext } from '../../../test/support/context.js'
import { figures, reference } from '../../../test/support/scip.js'
import { dir } from '../../corpus/dir.js'
import { typescript } from '../../references/languages/typescript/reference.js'
import { scip } from '../../references/scip/scip.js'
import { lspDefinitions } from '../../tools/lsp/definitions.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { scipDefinitions } from '../../tools/scip/population.js'
import { extractionTrack } from '../extraction/track.js'
import { resolutionTrack } from './track.js'

// The real indexer and the real server, which count lines in different ways.
const tsconfig = JSON.stringify({ compilerOptions: { target: 'ES2022', types: [], lib: ['ES5'] } })
const run = scip({ run: ['scip-typescript', 'index', '--no-progress-bar'] })
const project = (files) =>
  dir(folderWith({ 'tsconfig.json': tsconfig, 'package.json': '{"name":"p","version":"1.0.0"}', ...files }), { name: 'p' })

test('a BOM, CR, CRLF, U+2028 and wide characters lose no reference', async () => {
  const corpus = project({
    'bom.ts': '\uFEFFexport function bom() {}; bom()\n',
    'cr.ts': 'export function cr() {}\rcr()\r',
    'crlf.ts': '\r\nexport function crlf() {}\r\ncrlf()\r\n',
    'separator.ts': '/* \u2028 */\nexport function ls() {}\nls()\n',
    'wide é.ts': '/*é日🚀*/export function größe() {}\n/*é日🚀*/größe()\n',
  })
  const counted = perRepo(() => [
    reference('bom.ts:1:27', 'bom.ts:1:17'),
    reference('cr.ts:1:24', 'cr.ts:1:16'),
    reference('crlf.ts:3:0', 'crlf.ts:2:16'),
    reference('separator.ts:3:0', 'separator.ts:2:16'),
    reference('wide é.ts:2:8', 'wide é.ts:1:24'),
  ])
  const server = lspDefinitions({
    command: 'typescript-language-server',
    args: ['--stdio'],
    timeout: 30_000,
    initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } },
  })
  const crash = lspDefinitions({ command: process.execPath, args: ['-e', 'process.exit(4)'] })
  const missing = lspDefinitions({ command: 'no-such-language-server' })
  const session = await resolutionTrack({ reference: run, corpus, populations: { counted, server, crash, missing } }).open(
    testContext(),
  )
  const result = await session.measure('counted')
  expect(result.reference).toMatchObject({ name: 'scip-typescript', version: '0.4.0' })
  expect(figures(result).resolved).toBe('5/5')
  // tsserver ends a line at U+2028, which the protocol does not.
  expect((await session.measure('server')).findings.filter(({ file }) => file !== 'separator.ts')).toEqual([])
  expect(figures(await session.measure('crash'))).toMatchObject({ errors: 1, resolved: '0/5' })
  await expect(session.measure('missing')).rejects.toMatchObject({ name: 'Unmeasured' })
})

test('an index is an extraction population, and unusual definitions do not make it stale', async () => {
  const corpus = project({
    'tsconfig.json': JSON.stringify({ ...JSON.parse(tsconfig), exclude: ['left.ts'] }),
    'left.ts': 'export class Left {}\n',
    'a.ts': `export interface Shape { area(): number }
      export type Id = string
      export enum Colour { Red, 'Blue' }
      export namespace Space { export function inner() {} }
      export class Job { constructor(public id: Id) {} get size() { return 1 } 'quoted'() {} #secret = 1; static run() {} }
      export default function () { return new Job('') }
      export const { length: renamed, length } = '', \\u0061b = 1
      export { Job as Task }\n`,
  })
  const { metrics } = await scoreOf(
    extractionTrack({ reference: typescript(), corpus, populations: { index: scipDefinitions(run) } }),
  )
  expect(figures({ metrics })).toMatchObject({
    files: '1/2',
    'recall.class': '1/1',
    'recall-all.class': '1/2',
    'recall.interface': '1/1',
    'recall.type': '1/1',
    'recall.enum': '1/1',
    'recall.module': '1/1',
    'recall.method': '5/5',
    'precision.method': '5/5',
  })
  expect(
    figures(await scoreOf(resolutionTrack({ reference: run, corpus, populations: { none: perRepo(() => []) } }))).unindexed,
  ).toBe(1)
})
