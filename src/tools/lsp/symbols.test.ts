import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { expectEnded, lowerLimits } from '../../../test/support/faults.js'
import { figures, scoreOn, toolErrors } from '../../../test/support/toy.js'
import { typescript } from '../../references/languages/typescript/reference.js'
import { withWorkspace } from '../per-repo/repo.js'
import { languageServer } from './client.js'
import { lspSymbols } from './symbols.js'

const CODE = 'class A\nmethod A.run\n'

function faultyServer(options = {}, ...args) {
  const log = join(folderWith(), 'pids')
  return {
    options: {
      command: process.execPath,
      args: ['fixtures/adapters/faulty-server.mjs', ...args],
      env: { PIDS: log },
      ...options,
    },
    pids: () => readFileSync(log, 'utf8').trim().split('\n'),
  }
}

test("reads typescript-language-server's nested symbols", async () => {
  const source =
    'export class Größe {\n  constructor() {}\n  run() {}\n  size = 1\n}\nnamespace Geo {\n  export function area() {}\n}\ninterface Shape {}\n'
  const files = { 'a.ts': source, 'cafe\u0301 #1/b.ts': `\uFEFF${source.replaceAll('\n', '\r\n')}` }
  const tool = lspSymbols({
    command: 'typescript-language-server',
    args: ['--stdio'],
  })
  const score = await scoreOn(files, tool, { reference: typescript() })
  expect(figures(score)).toMatchObject({
    'recall.class': '2/2',
    'recall.method': '4/4',
    'recall.module': '2/2',
    'recall.function': '2/2',
    'recall.interface': '2/2',
    errors: 0,
  })
  expect(score.metrics['recall.field']).toEqual({ count: 2, of: 2, side: true })
})

test('reads flat symbols, answers for its settings, and takes null for none', async () => {
  const { options } = faultyServer({ settings: { toy: { method: 'walk' } } })
  const score = await scoreOn({ 'a.toy': 'class A\nmethod A.walk', 'b.toy': `${CODE}null` }, lspSymbols(options))
  expect(figures(score)).toMatchObject({ 'recall.class': '1/2', 'recall.method': '1/2', errors: 0 })
})

test('each fault costs one file, and no process is left', async () => {
  lowerLimits({ outputBytes: 1024 * 1024 })
  const { options, pids } = faultyServer({ timeout: 2000 })
  const faults = ['crash', 'chatter', 'flood', 'refuse', 'hang', 'none']
  const files = Object.fromEntries(faults.map((fault, index) => [`${index}.toy`, CODE + fault]))
  const score = await scoreOn(files, lspSymbols(options))
  expect(toolErrors(score)).toEqual({
    '0.toy': expect.stringMatching(/exited with code 3: out of cheese$/),
    '1.toy': expect.stringContaining('broke the protocol'),
    '2.toy': expect.stringContaining('printed more than the limit of 1 MiB'),
    '3.toy': expect.stringMatching(/refused textDocument\/documentSymbol: .*no project/),
    '4.toy': expect.stringContaining('did not answer textDocument/documentSymbol in 2 s'),
  })
  expect(figures(score)['recall.method']).toBe('1/6')
  // Five servers, each with a child. A refusal needs no new one.
  expect(pids()).toHaveLength(10)
  await Promise.all(pids().map(expectEnded))
})

test('a restarted server has the open documents', async () => {
  const source = { name: 'corpus', root: folderWith({ 'a.toy': CODE, 'b.toy': 'crash' }), files: [] }
  await withWorkspace(source, testContext(), undefined, (workspace) => {
    const server = languageServer(faultyServer().options, workspace, { feature: 'documentSymbol', capabilities: {} })
    const symbols = ({ uri }) => server.request('textDocument/documentSymbol', { textDocument: { uri } })
    return server.withDocument('a.toy', async (document) => {
      await expect(server.withDocument('b.toy', symbols)).rejects.toThrow('exited with code 3')
      expect(await symbols(document)).toHaveLength(2)
    })
  })
})

test('a server that cannot start is tried once, and fails every file', async () => {
  const { options, pids } = faultyServer({}, '--broken')
  const score = await scoreOn({ 'a.toy': CODE, 'b.toy': CODE }, lspSymbols(options))
  expect(Object.values(toolErrors(score))).toEqual(Array(2).fill(expect.stringContaining('exited with code 7')))
  expect(pids()).toHaveLength(2)
})

test('a server that does not offer symbols gives an error, and no score of zero', async () => {
  await expect(scoreOn({ 'a.toy': CODE }, lspSymbols(faultyServer({}, '--unable').options))).rejects.toThrow(
    'does not offer textDocument/documentSymbol: its answer to `initialize` has no `documentSymbolProvider`',
  )
})

test('an answer of the wrong shape names the file and the field', async () => {
  await expect(scoreOn({ 'a.toy': `${CODE}shape` }, lspSymbols(faultyServer().options))).rejects.toThrow(
    'for a.toy: [0].kind is "class"; expected number',
  )
})

test('a missing server is unmeasured', async () => {
  await expect(scoreOn({ 'a.toy': CODE }, lspSymbols({ command: 'no-such-server' }))).rejects.toMatchObject({
    name: 'Unmeasured',
  })
})
