import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { folderWith, scoreOf, testContext } from '../../../test/support/context.js'
import { typescript } from '../../references/languages/typescript/reference.js'
import { digest } from '../../system/files/hash.js'
import { perFile } from '../../tools/per-file/population.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { loadCorpus } from '../load.js'
import { GENERATOR, generate } from './codebase.js'
import { LANGUAGES, TIERS } from './languages.js'
import { generated } from './source.js'

/** Never edit a line here: raise GENERATOR.version, add its line, and record the floors of the suites again. */
const FINGERPRINTS = { '1.0': 'abd535d4da60', '1.1': '5419aed467d6' }

const tiersOf = ({ files }) => [...new Set([...files.keys()].map((path) => path.split('/')[1]))]

test('the bytes and the truth change only with the version', () => {
  const { files, definitions, calls, ghosts } = generate(LANGUAGES, TIERS, 1)
  const place = (each) => each && `${each.file}:${each.line}`
  const truth = [
    definitions.map((each) => [place(each), each.label, each.role, each.trap, place(each.parent), place(each.declared)]),
    calls.map(({ from, to, line, constructedAt, trap }) => [place(from), place(to), line, constructedAt, trap]),
  ]
  expect(digest([[...files], truth, ghosts])).toBe(FINGERPRINTS[GENERATOR.version])
})

test('for any seed, the truth points at the text and tells its definitions apart', () => {
  const holds = (seed, language) => {
    const { files, definitions, calls, ghosts } = generate([language], ['small'], seed)
    const misplaced = definitions.filter(({ file, line, name }) => !files.get(file).split('\n')[line - 1].includes(name))
    expect(misplaced).toEqual([])
    expect(calls.filter(({ from, to, line }) => !files.get(from.file).split('\n')[line - 1].includes(to.name))).toEqual([])
    expect(new Set(definitions.map(({ file, label }) => `${file} ${label}`)).size).toBe(definitions.length)
    expect(new Set(calls.map(({ from, to }) => `${from.file}:${from.line} ${to.file}:${to.line}`)).size).toBe(calls.length)
    expect(ghosts).toHaveLength(1)
    expect(files.get(ghosts[0].file).split(ghosts[0].name)).toHaveLength(3)
    expect(definitions.map(({ name }) => name)).not.toContain(ghosts[0].name)
  }
  fc.assert(fc.property(fc.nat(), fc.constantFrom(...LANGUAGES), holds), { seed: 1, numRuns: 100 })
})

test('a project is the same whatever is generated beside it, and shares no callable name with the others', () => {
  const all = generate(LANGUAGES, ['small', 'medium'], 1)
  for (const [path, text] of generate(['zig'], ['medium'], 1).files) expect(all.files.get(path)).toBe(text)
  const callables = all.definitions.filter(({ role }) => role !== 'container')
  const inProjects = new Set(callables.map(({ file, name }) => `${file.split('/', 2)} ${name}`))
  expect(new Set(callables.map(({ name }) => name)).size).toBe(inProjects.size)
})

test('each project has a function with over 20 callers, and where the language allows it, a name with over 10 definitions', () => {
  const most = (keys) => Math.max(...keys.map((key) => keys.filter((other) => other === key).length))
  for (const language of LANGUAGES) {
    const { definitions, calls } = generate([language], ['small'], 1)
    expect(most(calls.map(({ to }) => to))).toBeGreaterThan(20)
    const names = definitions.filter(({ role }) => role === 'callable').map(({ name }) => name)
    expect(most(names) > 10, language).toBe(language !== 'shell')
  }
})

test('every language has the traps that need no special feature', () => {
  const { definitions } = generate(LANGUAGES, ['medium'], 1)
  const wanted = ['across files', 'recursion', 'nested blocks', 'deep folder', 'unusual name', 'beside decoys', 'very large file']
  for (const language of LANGUAGES) {
    const traps = definitions.filter((each) => each.language === language).map(({ trap }) => trap)
    expect(traps).toEqual(expect.arrayContaining(wanted))
  }
})

test('the profile chooses the tiers, unless `tier` does', async () => {
  const [byProfile, fixed] = [generated({ languages: ['lua'] }), generated({ languages: ['lua'], tier: 'large' })]
  expect(tiersOf(await byProfile.codebase(testContext()))).toEqual(['small', 'medium'])
  expect(tiersOf(await byProfile.codebase(testContext({ profile: 'full' })))).toEqual(['small', 'medium', 'large'])
  expect(tiersOf(await fixed.codebase(testContext()))).toEqual(['large'])
  expect([byProfile.profiled, fixed.profiled]).toEqual([true, false])
})

test('the seed decides the corpus version, and an edited copy in the cache is written again', async () => {
  const context = testContext({ cacheDir: folderWith() })
  const load = (seed) => loadCorpus([generated({ languages: ['go'], tier: 'small', seed })], ['**'], context)
  const first = await load(1)
  const edited = join(first.sources[0].root, 'go/small/go.mod')
  writeFileSync(edited, 'edited')
  expect((await load(1)).version).toBe(first.version)
  expect(readFileSync(edited, 'utf8')).toMatch(/^module /)
  expect((await load(2)).version).not.toBe(first.version)
})

test('it serves as an extraction corpus, whose decoys catch a careless tool', async () => {
  const careless = perFile(({ source }) =>
    [...source.matchAll(/function ([^(]+)\(/g)].map(([, name]) => ({ name, kind: 'function' })),
  )
  const corpus = generated({ languages: ['typescript', 'go'], tier: 'small' })
  const { metrics, findings } = await scoreOf(extractionTrack({ reference: typescript(), corpus, populations: { careless } }))
  const [ghost] = (await corpus.codebase(testContext())).ghosts
  expect(metrics['recall.function'].count).toBe(metrics['recall.function'].of)
  expect(findings.filter(({ what }) => what === 'invented function')).toMatchObject([ghost])
})

test.for([
  [{ languages: ['cobol'] }, /languages\[0\] is "cobol"; expected one of "typescript"/],
  [{ languages: [] }, /expected at least one language/],
  [{ tier: 'huge' }, /tier is "huge"; expected small, medium, large or an array/],
  [{ seed: 1.5 }, /seed is 1.5; expected a whole number/],
  [{ include: 'go' }, /unknown key: "include"/],
])('bad options are refused: %j', ([options, message]) => {
  expect(() => generated(options)).toThrow(message)
})
