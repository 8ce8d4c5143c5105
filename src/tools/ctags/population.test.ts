import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, scoreOf } from '../../../test/support/context.js'
import { figures, PYTHON_PAGE, scoreOn } from '../../../test/support/toy.js'
import { npm } from '../../corpus/npm.js'
import { python } from '../../references/languages/python/reference.js'
import { typescript } from '../../references/languages/typescript/reference.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { kindOfTag } from './kinds.js'
import { ctags } from './population.js'

const SHAPES =
  'interface Shape {\n  area(): number\n  sides: number\n}\ntype Id = string\nnamespace Geo {\n  function größe() {}\n}\n'

test('gives the independent counts on node-gyp', async ({ skip }) => {
  const track = extractionTrack({
    reference: python(),
    corpus: npm('node-gyp@12.4.0'),
    ...PYTHON_PAGE,
    populations: { ctags: ctags() },
  })
  expect(figures(await orSkip(skip, scoreOf(track)))).toMatchObject({
    files: '58/58',
    'recall.class': '123/123',
    'recall.function': '269/269',
    'recall.method': '515/515',
    errors: 0,
  })
})

test('maps kinds, and reads any file name', async ({ skip }) => {
  const files = { '-dash.ts': SHAPES, 'cafe\u0301 地図/a.ts': SHAPES, '.ctags.d/off.ctags': '--languages=-TypeScript\n' }
  const score = await orSkip(skip, scoreOn(files, ctags(), { reference: typescript() }))
  expect(figures(score)).toMatchObject({
    'recall.interface': '2/2',
    'recall.type': '2/2',
    'recall.module': '2/2',
    'recall.function': '2/2',
    'recall.method': '2/2',
  })
  expect(score.metrics['recall.field']).toEqual({ count: 2, of: 2, side: true })
})

test('takes `kinds` and `args`', async ({ skip }) => {
  const tool = ctags({ kinds: { property: 'method' }, args: ['--map-TypeScript=+.mts'] })
  const score = await orSkip(skip, scoreOn({ 'a.mts': SHAPES }, tool, { reference: typescript() }))
  expect(figures(score)).toMatchObject({ 'recall.method': '1/1', 'precision.method': '1/2' })
})

test.for([
  ['Python', 'member', 'class', 'method'],
  ['Python', 'function', 'member', 'function'],
  ['Ruby', 'singletonMethod', 'module', 'method'],
  ['C++', 'member', 'class', 'member'],
  ['C++', 'function', 'struct', 'method'],
  ['C++', 'function', 'namespace', 'function'],
  ['Go', 'func', 'struct', 'method'],
  ['Go', 'func', 'package', 'function'],
  ['Kotlin', 'method', undefined, 'function'],
  ['Kotlin', 'method', 'object', 'method'],
])('in %s, a %s in a %s is a %s', ([language, kind, scopeKind, expected]) => {
  expect(kindOfTag({ language, kind, scopeKind }, ['class', 'function', 'method'])).toBe(expected)
})

test('is unmeasured where it is missing, or is another ctags', async () => {
  const other = join(folderWith({ ctags: '#!/bin/sh\necho "Exuberant Ctags 5.8"\n' }), 'ctags')
  chmodSync(other, 0o755)
  for (const command of ['no-such-ctags', other]) {
    await expect(scoreOn({ 'a.toy': 'class A' }, ctags({ command }))).rejects.toMatchObject({
      name: 'Unmeasured',
      message: expect.stringContaining('apt-get install universal-ctags'),
    })
  }
})
