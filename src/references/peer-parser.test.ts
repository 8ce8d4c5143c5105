import { expect, test } from 'vitest'
import { parseFiles } from '../../test/support/conformance.js'
import { folderWith, testContext } from '../../test/support/context.js'
import { peerParser } from './peer-parser.js'

const words = {
  language: 'words',
  files: ['**/*.txt'],
  kinds: ['word'],
  members: [],
  load: peerParser({
    packages: { splitter: '2', trimmer: '>=1.1' },
    tier: 'third-party',
    async open({ splitter }) {
      const { split } = await splitter.load()
      return ({ source }) => split(source).map((name) => ({ name, kind: 'word' }))
    },
  }),
}

const SPLITTER = `export function split(text) {
  if (text === '!') throw new TypeError('a bug')
  return text.split(' ')
}`

function project(code, trimmer = '1.1.0') {
  const root = folderWith({
    'node_modules/splitter/package.json': '{"version":"2.3.4","type":"module","main":"index.js"}',
    'node_modules/splitter/index.js': code,
    'node_modules/trimmer/package.json': `{"version":"${trimmer}"}`,
  })
  return testContext({ root })
}

test('the first package names the parser, and a bug in it is no syntax error', async () => {
  const { parser, results } = await parseFiles(words, { 'a.txt': 'one', 'c.txt': '!' }, project(SPLITTER))
  expect(parser).toMatchObject({ name: 'splitter', version: '2.3.4', tier: 'third-party' })
  expect([...results.values()]).toEqual([[{ name: 'one', kind: 'word' }], { reason: 'parser crashed', error: 'a bug' }])
})

test.for([
  ['package-lock.json', 'npm install -D'],
  ['pnpm-lock.yaml', 'pnpm add -D'],
  ['yarn.lock', 'yarn add -D'],
])('one command installs every missing package, beside %s', async ([lockfile, add]) => {
  await expect(words.load(testContext({ root: folderWith({ [lockfile]: '' }) }))).rejects.toMatchObject({
    message: `splitter is not installed; trimmer is not installed: ${add} splitter@2 "trimmer@>=1.1"`,
  })
})

test("every package's version keys the cache, and finding them loads none", async () => {
  const [before, after] = await Promise.all(['1.1.0', '1.2.0'].map((version) => words.load(project('throw 1', version))))
  expect(before.cacheKey).not.toBe(after.cacheKey)
})

test('a package that does not load is unmeasured', async () => {
  await expect(parseFiles(words, { 'a.txt': 'one' }, project('throw new Error("no binary")'))).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(/splitter 2\.3\.4 does not load \(no binary\): npm install/),
  })
})
