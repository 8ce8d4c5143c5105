import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { folderWith, testContext, writeTree } from '../../test/support/context.js'
import { parseToy, toy } from '../../test/support/toy.js'
import { dir } from '../corpus/dir.js'
import { loadCorpus } from '../corpus/load.js'
import { loadParser, parseSource } from './parse.js'

function project(files) {
  const root = folderWith(files)
  const warnings = []
  const context = testContext({ cacheDir: folderWith(), warn: (text) => warnings.push(text) })
  const parseAll = async ({ meanwhile, ...identity } = {}) => {
    const read = []
    const parse = ({ source, path }) => {
      read.push(path)
      if (source === 'crash') throw new Error('stack overflow')
      return source === '!' ? { error: 'unexpected !' } : parseToy(source)
    }
    const { sources } = await loadCorpus([dir(root)], ['**/*.toy'], context)
    meanwhile?.()
    const parser = { name: 'toy', version: '1', tier: 'own', cacheKey: '', parse, ...identity }
    const results = [...(await parseSource(toy(), parser, sources[0], context)).values()]
    return { read, results: results.map((parsed) => parsed.reason ?? parsed[0].name).sort() }
  }
  return { root, cache: join(context.cacheDir, 'parsed'), warnings, parseAll }
}

test('a second run parses only what crashed or changed', async () => {
  const { root, parseAll } = project({ 'a.toy': '\uFEFFclass A\r\n', 'b.toy': '!', 'c.toy': 'crash', 'd.toy': 'class D' })
  expect(await parseAll()).toEqual({
    read: ['a.toy', 'b.toy', 'c.toy', 'd.toy'],
    results: ['A', 'D', 'parser crashed', 'syntax error'],
  })
  writeTree(root, { 'd.toy': 'class E' })
  expect(await parseAll()).toEqual({ read: ['c.toy', 'd.toy'], results: ['A', 'E', 'parser crashed', 'syntax error'] })
})

test.for([{ version: '2' }, { name: 'other' }, { cacheKey: '-Iinclude' }, { cacheKey: undefined }])(
  '%o is no hit',
  async (identity) => {
    const { parseAll } = project({ 'a.toy': 'class A' })
    await parseAll()
    expect((await parseAll(identity)).read).toEqual(['a.toy'])
  },
)

test('a cache that cannot be written says so, and costs no result', async () => {
  const { cache, warnings, parseAll } = project({ 'a.toy': 'class A' })
  writeFileSync(cache, '')
  expect((await parseAll()).results).toEqual(['A'])
  expect(warnings).toEqual([expect.stringMatching(/^The cache is off, since .*parsed cannot be written.*RECALL_CACHE_DIR/)])
})

test('a source of several hundred files is cached whole', async () => {
  const { parseAll } = project(Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`${index}.toy`, `class A${index}`])))
  const { results } = await parseAll()
  expect(await parseAll()).toEqual({ read: [], results })
})

test('a corrupt entry is rebuilt', async () => {
  const { cache, parseAll } = project({ 'a.toy': 'class A' })
  await parseAll()
  for (const name of readdirSync(cache)) writeFileSync(join(cache, name), '[["a.toy"')
  expect(await parseAll()).toEqual({ read: ['a.toy'], results: ['A'] })
  expect(await parseAll()).toEqual({ read: [], results: ['A'] })
})

test.for([
  ['just saved', 0],
  ['long settled', 2600],
])('a save during the run does not spoil the entry for content that was %s', async ([, age]) => {
  const { root, parseAll } = project({ 'a.toy': 'class Old' })
  await setTimeout(age)
  await parseAll({ meanwhile: () => writeTree(root, { 'a.toy': 'class New' }) })
  writeTree(root, { 'a.toy': 'class Old' })
  expect((await parseAll()).results).toEqual(['Old'])
})

test('a file that has gone is unreadable, and no crash', async () => {
  const { root, parseAll } = project({ 'a.toy': 'class A', 'b.toy': 'class B' })
  expect((await parseAll({ meanwhile: () => rmSync(join(root, 'a.toy')) })).results).toEqual(['B', 'unreadable'])
})

test('a reference that breaks its contract is told how', async () => {
  const { parseAll } = project({ 'a.toy': '' })
  await expect(parseAll({ parse: () => [{ name: 'A', kind: 'struct' }] })).rejects.toThrow('for a.toy has the kind "struct"')
  expect(
    (await parseAll({ parse: () => [{ name: 'A', kind: 'struct', debatable: true }], cacheKey: undefined })).results,
  ).toEqual(['A'])
  await expect(parseAll({ parse: () => [{ name: 'A', kind: 'class', line: 0 }] })).rejects.toThrow('for a.toy: [0].line is 0')
  const loading = (parser) => loadParser(toy({ load: async () => parser }), testContext())
  await expect(loading({ name: 'toy', version: 'v1', tier: 'own' })).rejects.toThrow('starts with a number')
  await expect(loading({ unmeasured: 'install toy' })).rejects.toMatchObject({ name: 'Unmeasured', message: 'install toy' })
})
