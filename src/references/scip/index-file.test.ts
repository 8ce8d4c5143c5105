import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { encodeIndex } from '../../../test/support/scip.js'
import { indexFile } from './index-file.js'
import { completeCommand } from './indexers.js'
import { scip } from './scip.js'

const INDEX = encodeIndex([{ relativePath: 'a.ts' }])
const COPY = "fs.appendFileSync(__dirname + '/runs', '.'); fs.copyFileSync(__dirname + '/made', 'index.scip')"

function project(script, files = {}) {
  const root = folderWith({
    'repo/a.ts': '',
    made: INDEX,
    runs: '',
    'indexer.cjs': `const fs = require('fs'); ${script}`,
    ...files,
  })
  const context = testContext({ root, cacheDir: join(root, 'cache') })
  const index = (run = [process.execPath, join(root, 'indexer.cjs')], env = undefined) =>
    indexFile(scip({ run, env }), { name: 'repo', root: join(root, 'repo') }, context)
  return { root, index, runs: () => readFileSync(join(root, 'runs'), 'utf8').length }
}

test('an indexer runs in a copy, and again only when the source or the indexer changes', async () => {
  const { root, index, runs } = project(COPY)
  expect(readFileSync((await index()).path)).toEqual(INDEX)
  expect(existsSync(join(root, 'repo/index.scip'))).toBe(false)
  await index()
  expect(runs()).toBe(1)
  writeFileSync(join(root, 'repo/tsconfig.json'), '{}')
  await index()
  expect(runs()).toBe(2)
  writeFileSync(join(root, 'indexer.cjs'), '\n', { flag: 'a' })
  await index()
  expect(runs()).toBe(3)
})

test('an indexer from npm is not started for its version, and runs again when that changes', async ({ skip }) => {
  if (process.platform === 'win32') skip('npm links no program there')
  const folder = 'node_modules/@sourcegraph/scip-typescript'
  const { root, index, runs } = project(COPY, {
    [`${folder}/main.cjs`]: "#!/usr/bin/env node\nrequire('../../../indexer.cjs')",
    [`${folder}/package.json`]: '{ "version": "1.0.0" }',
    'node_modules/.bin/other': '',
  })
  chmodSync(join(root, folder, 'main.cjs'), 0o755)
  symlinkSync(join(root, folder, 'main.cjs'), join(root, 'node_modules/.bin/scip-typescript'))
  for (let round = 0; round < 2; round++) await index(['scip-typescript', 'index'])
  expect(runs()).toBe(1)
  writeFileSync(join(root, folder, 'package.json'), '{ "version": "1.0.1" }')
  await index(['scip-typescript', 'index'])
  expect(runs()).toBe(2)
})

test('`env` reaches the indexer, and a new value runs it again', async () => {
  const { index, runs } = project(`if (process.env.MODE) { ${COPY} }`)
  for (const MODE of ['a', 'a', 'b']) await index(undefined, { MODE })
  expect(runs()).toBe(2)
})

test.for([
  ['scip-python index .', ' --project-name=project --project-version=0'],
  ['npx @sourcegraph/scip-python@0.6.6 index --project-name mine', ' --project-version=0'],
  ['scip-python index --project-name=mine --project-version=1', ''],
  ['scip-typescript index', ''],
])('%s gets what it needs without git', ([command, added]) => {
  expect(completeCommand(command.split(' ')).join(' ')).toBe(command + added)
})

test('half an index is not cached', async () => {
  const { root, index } = project(COPY, { made: INDEX.subarray(0, -1) })
  await expect(index()).rejects.toThrow('is cut short')
  writeFileSync(join(root, 'made'), INDEX)
  expect(readFileSync((await index()).path)).toEqual(INDEX)
})

test("an index that came with the source is not taken for the indexer's", async () => {
  await expect(project('', { 'repo/index.scip': INDEX }).index()).rejects.toThrow('wrote no index.scip')
})

test('an indexer that fails is an error, and one that is missing is unmeasured', async () => {
  const { index } = project("console.error('no tsconfig'); process.exit(3)")
  await expect(index()).rejects.toMatchObject({ name: 'RecallError', message: expect.stringContaining('code 3: no tsconfig') })
  await expect(index(['scip-nothing'])).rejects.toMatchObject({ name: 'Unmeasured' })
})

test('misuse is refused at once', () => {
  expect(() => scip()).toThrow('expected the path of an index, or { run: [...] }')
  expect(() => scip({ run: 'scip-go index' })).toThrow('expected a program and its arguments')
  expect(() => scip('index.scip', { encoding: 'utf8' })).toThrow('"utf-8"')
})
