import { expect, test } from 'vitest'
import { folderWith, scoreOf } from '../../test/support/context.js'
import { define, reference, resolveWith, use } from '../../test/support/scip.js'
import { parseToy, scoreOn } from '../../test/support/toy.js'
import { dir } from '../corpus/dir.js'
import { generated } from '../corpus/generated/source.js'
import { manifests } from '../corpus/manifests/source.js'
import { perFile } from '../tools/per-file/population.js'
import { perRepo } from '../tools/per-repo/population.js'
import { agreementTrack } from './agreement/track.js'
import { graphTrack } from './graph/track.js'
import { hashAnswers } from './hash-answers.js'
import { lookupsTrack } from './lookups/track.js'
import { supplyChainTrack } from './supply-chain/track.js'
import { updatesTrack } from './updates/track.js'

const hash = (answer, root) => hashAnswers([{ source: 'lib', answer, root }]).lib['']

test('a hash passes over the order of lists and keys, keys with no value, and the scratch folder', () => {
  const answer = (root) => ({ calls: [{ file: `${root}/a`, name: 'f' }, { name: 'g' }], imports: undefined })
  expect(hash(answer('C:\\one'), 'C:\\one')).toBe(
    hash({
      calls: [
        { name: 'g', line: null },
        { name: 'f', file: '/a' },
      ],
    }),
  )
})

// Stored floors hold these hashes, so their spelling must never change.
test('a hash is that of a fixed spelling', () => {
  // printf '\0{calls:[{name:"f",},{name:"g",}],}' | sha256sum
  expect(hash({ calls: [{ name: 'g' }, { name: 'f' }] })).toBe('cd7f7d66c521')
})

test('it tells a repeated item, another list, and the order inside an item', () => {
  const [f, g] = [{ parameters: ['a', 'b'] }, { parameters: ['b', 'a'] }]
  const answers = [{ calls: [f] }, { calls: [f, f] }, { imports: [f] }, { calls: [g] }, { calls: [] }, {}]
  expect(new Set(answers.map((each) => hash(each))).size).toBe(answers.length)
})

const corpus = generated({ languages: ['c'], tier: 'small' })
const repoTrack = (makeTrack, corpus, answer) => scoreOf(makeTrack({ corpus, populations: { tool: perRepo(answer) } }))
const refs = ({ root, files }, names) => names.map((name) => ({ file: `${root}/${files[0]}`, name }))

/** Each scores a tool whose answer is made of these names, in this order. */
const TRACKS = {
  extraction: (names) =>
    scoreOn(
      { 'a.toy': 'function a' },
      perFile(() => names.map((name) => ({ name }))),
    ),
  graph: (names) => repoTrack(graphTrack, corpus, (repo) => ({ definitions: refs(repo, names) })),
  lookups: (names) => repoTrack(lookupsTrack, corpus, (repo) => ({ resolve: () => refs(repo, names) })),
  updates: (names) => {
    const tool = perRepo(({ root }) => ({ update() {}, read: () => ({ definitions: refs({ root, files: ['a'] }, names) }) }))
    return scoreOf(updatesTrack({ corpus: dir(folderWith({ a: 'a' }), { name: 'lib' }), steps: 1, populations: { tool } }))
  },
  agreement: (names) => {
    const first = perRepo((repo) => ({ definitions: refs(repo, names) }))
    return scoreOf(agreementTrack({ corpus, populations: { first, second: perRepo(() => ({ definitions: [] })) } }), 'second')
  },
  'supply chain': (names) =>
    repoTrack(supplyChainTrack, manifests({ ecosystems: ['npm'] }), () => ({ dependencies: names.map((name) => ({ name })) })),
  resolution: (names) =>
    resolveWith({
      files: { 'a.ts': 'run\n'.repeat(4) },
      index: [{ relativePath: 'a.ts', occurrences: [define('run().', 0, 0, 3), use('run().', 1, 0, 3)] }],
      given: names.map((name) => reference(`a.ts:${' abc'.indexOf(name) + 1}:0`, 'a.ts:1:0')),
    }),
}

test.for(Object.keys(TRACKS))('%s gives the same hash in any order, and another for another answer', async (track) => {
  const answers = async (...names) => (await TRACKS[track](names)).answers
  const first = await answers('a', 'b')
  expect(await answers('b', 'a')).toEqual(first)
  expect(await answers('a', 'c')).not.toEqual(first)
})

test('in extraction, it takes in how listings are read and what the tool says of the variants', async () => {
  const answers = async (extract, options) =>
    (await scoreOn({ 'a.toy': 'function a\nfunction b\n' }, perFile(extract, options), { variants: true })).answers
  const sound = ({ source }) => parseToy(source)
  const first = await answers(sound)
  expect(await answers(sound, { kinds: { function: 'method' } })).not.toEqual(first)
  expect(await answers((file) => (file.path.includes('地図') ? [] : sound(file)))).not.toEqual(first)
})
