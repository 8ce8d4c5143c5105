import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, scoreOf, testContext } from '../../../test/support/context.js'
import { figures, PYTHON_PAGE, scoreOn } from '../../../test/support/toy.js'
import { npm } from '../../corpus/npm.js'
import { python } from '../../references/languages/python/reference.js'
import { ruby } from '../../references/languages/ruby/reference.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { loadTagger } from './grammar.js'
import { treeSitterTags } from './population.js'

const PYTHON = 'tree-sitter-python@0.25.0'

async function projectWith(skip, files) {
  const root = folderWith(files)
  const folder = await orSkip(skip, npm(PYTHON).locate(testContext()))
  copyFileSync(join(folder, 'tree-sitter-python.wasm'), join(root, 'python.wasm'))
  return root
}

test('gives the independent counts on node-gyp', async ({ skip }) => {
  const populations = { tags: treeSitterTags({ grammar: `npm:${PYTHON}` }) }
  const track = extractionTrack({ reference: python(), corpus: npm('node-gyp@12.4.0'), ...PYTHON_PAGE, populations })
  expect(figures(await orSkip(skip, scoreOf(track)))).toMatchObject({
    files: '58/58',
    'recall.class': '123/123',
    'recall.function': '269/269',
    'recall.method': '515/515',
    errors: 0,
  })
})

test('derives owners from ranges, past an enclosing method', async ({ skip }) => {
  const source =
    '\uFEFFmodule M\r\n  class A::B\r\n    def größe=(x)\r\n      def inner; end\r\n    end\r\n  end\r\n  def self.m; end\r\nend\r\n'
  const options = { reference: ruby({ embedded: true }), rules: { scope: 'all' } }
  const score = await orSkip(
    skip,
    scoreOn({ 'a.rb': source }, treeSitterTags({ grammar: 'npm:tree-sitter-ruby@0.23.1' }), options),
  )
  expect(figures(score)).toMatchObject({
    'recall.module': '1/1',
    'recall.class': '1/1',
    'recall.method': '3/3',
    'precision.method': '3/3',
  })
})

test('a local grammar and query are watched, and tags have UTF-16 positions', async ({ skip }) => {
  const query =
    '\uFEFF(function_definition name: (identifier) @name) @definition.function\r\n(call function: (identifier) @name) @reference.call'
  const root = await projectWith(skip, { 'queries/tags.scm': query })
  const watched = new Set()
  const tagger = await loadTagger({ grammar: '.' }, testContext({ root, watch: (path) => watched.add(path) }))
  expect(tagger.tags('def é():\n  "🚀"; go()')).toEqual([
    { role: 'definition', kind: 'function', name: 'é', line: 1, column: 4, start: 0, end: 21, endLine: 2, holderStart: 0 },
    { role: 'reference', kind: 'call', name: 'go', line: 2, column: 8, start: 17, end: 21 },
  ])
  tagger.close()
  expect(watched).toEqual(new Set([join(root, 'python.wasm'), join(root, 'queries/tags.scm')]))
})

test.for([
  [{ grammar: 'tree-sitter-python' }, /does not exist.*"npm:tree-sitter-python@0.25.0"/],
  [{ grammar: 'npm:tree-sitter-python' }, /an exact version/],
  [{ grammar: '.' }, /several grammars.*\/bad.wasm, \/python.wasm/],
  [{ grammar: 'bad.wasm', query: 'colours.scm' }, /cannot load .*bad.wasm/],
  [{ grammar: 'python.wasm', query: 'other.scm' }, /other.scm does not fit .*no_such_node/],
  [{ grammar: 'python.wasm', query: 'colours.scm' }, /colours.scm is no tags query/],
])('refuses %j', async ([options, message], { skip }) => {
  const root = await projectWith(skip, {
    'bad.wasm': 'text',
    'other.scm': '(no_such_node) @name',
    'colours.scm': '(string) @string',
  })
  await expect(loadTagger(options, testContext({ root }))).rejects.toMatchObject({
    name: 'RecallError',
    message: expect.stringMatching(message),
  })
})

test('is unmeasured without web-tree-sitter', async () => {
  const root = folderWith({ 'node_modules/web-tree-sitter/package.json': '{"version":"0.20.0"}' })
  await expect(loadTagger({ grammar: '.' }, testContext({ root }))).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(/npm install -D "web-tree-sitter/),
  })
})
