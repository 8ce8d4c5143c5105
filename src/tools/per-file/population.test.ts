import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { folderWith, scoreOf, testContext } from '../../../test/support/context.js'
import { figures, scoreOn, toolErrors, trackOn } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { perFile } from './population.js'

// As text, so that the same extractor can run in process and in a thread.
const EXTRACTOR = `({ path }) => {
  if (path.startsWith('loop')) for (;;);
  if (path.startsWith('backtrack')) /^(a+)+$/.test('a'.repeat(64) + '!')
  if (path.startsWith('never')) return new Promise(() => {})
  if (path.startsWith('throw')) throw new Error('no')
  if (path.startsWith('reject')) return Promise.reject('a string')
  if (path.startsWith('exit')) process.exit(3)
  if (path.startsWith('late')) return Promise.resolve().then(() => { for (;;); })
  if (path.startsWith('shape')) return [{ name: 'A', kind: 'class' }, { name: 7, kind: 'class' }]
  if (path.startsWith('nothing')) return undefined
  return [{ name: 'A', kind: 'class' }]
}`

const filesNamed = (...names) => Object.fromEntries(names.map((name) => [`${name}.toy`, 'class A']))
const moduleUrl = (files) => pathToFileURL(join(folderWith(files), Object.keys(files)[0]))
const inThread = (code = EXTRACTOR) => moduleUrl({ 'extract.mjs': `export default ${code}` })

describe.for([
  ['in process', (code = EXTRACTOR) => new Function(`return ${code}`)()],
  ['in threads', inThread],
])('%s', ([, extractor]) => {
  test('a throw costs its own file, whose definitions stay in the denominator', async () => {
    const score = await scoreOn(filesNamed('a', 'reject', 'throw', 'z'), perFile(extractor()))
    expect(toolErrors(score)).toEqual({ 'reject.toy': 'a string', 'throw.toy': 'no' })
    expect(figures(score)).toMatchObject({ files: '4/4', 'recall.class': '2/4', errors: 2 })
  })

  test('a loop, backtracking and silence run out of time, and after three the rest are not tried', async () => {
    const score = await scoreOn(
      filesNamed('a', 'backtrack', 'c', 'loop', 'm', 'never', 'z'),
      perFile(extractor(), { timeout: 400 }),
    )
    const late = 'ran out of time after 0.4 s'
    expect(toolErrors(score)).toEqual({
      'backtrack.toy': late,
      'loop.toy': late,
      'never.toy': late,
      'z.toy': expect.stringMatching(/^not tried/),
    })
  })

  test('a tool that fills one array again for each file is scored on what it held then', async () => {
    const reusing = `((listed) => ({ source }) => Object.assign(listed, [{ name: source.slice(6), kind: 'class' }]))([])`
    const score = await scoreOn({ 'a.toy': 'class A', 'b.toy': 'class B' }, perFile(extractor(reusing)))
    expect(figures(score)).toMatchObject({ 'recall.class': '2/2', 'precision.class': '2/2' })
  })

  test('an async tool is asked for one file at a time, and each answer goes to its own file', async () => {
    const waiting = `((busy) => async ({ source }) => {
      if (busy++) throw new Error('called while at work')
      await new Promise((resolve) => setTimeout(resolve, 1))
      busy = 0
      return [{ name: source.slice(6), kind: 'class' }]
    })(0)`
    const files = Array.from({ length: 70 }, (_, index) => [`${index}.toy`, `class C${index}`])
    const score = await scoreOn(Object.fromEntries(files), perFile(extractor(waiting)))
    expect(figures(score)).toMatchObject({ 'recall.class': '70/70', errors: 0 })
  })

  test('the wrong shape names the population, the file and the field', async () => {
    await expect(scoreOn(filesNamed('shape'), perFile(extractor()))).rejects.toThrow(
      'The population tool, for shape.toy: [1].name is 7; expected string',
    )
    await expect(scoreOn(filesNamed('nothing'), perFile(extractor()))).rejects.toThrow(
      'nothing.toy: got nothing; expected an array',
    )
  })

  test('cancelling stops a tool that never answers', async () => {
    const scoring = scoreOn(
      filesNamed('never'),
      perFile(extractor(), { timeout: 600_000 }),
      {},
      { signal: AbortSignal.timeout(300) },
    )
    await expect(scoring).rejects.toMatchObject({ name: 'TimeoutError' })
  })
})

test('the tool gets each parsed file as it is saved, and no rejected one', async () => {
  const seen = []
  const tool = perFile(({ source, path }) => seen.push([path, source]) && [])
  await scoreOn({ 'a/b.toy': '\uFEFFclass A\r\n', 'broken.toy': '!' }, tool)
  expect(seen).toEqual([['a/b.toy', '\uFEFFclass A\r\n']])
})

test('too many definitions are refused', async () => {
  const tool = perFile(() => Array(1_000_001).fill({ name: 'A', kind: 'class' }))
  await expect(scoreOn(filesNamed('a'), tool)).rejects.toThrow('at most 1000000 definitions')
})

test('a thread that exits, or loops after an await, is replaced', async () => {
  const score = await scoreOn(filesNamed('exit', 'f', 'late', 'z'), perFile(inThread(), { timeout: 400 }))
  expect(toolErrors(score)).toEqual({ 'exit.toy': 'called process.exit(3)', 'late.toy': 'ran out of time after 0.4 s' })
})

test('each file gets its own answer, wherever in a long queue its thread dies', async () => {
  const fatal = [0, 15, 16, 31, 50, 69]
  const name = (index) => `${fatal.includes(index) ? 'Fatal' : 'Fine'}${index}`
  const files = Array.from({ length: 70 }, (_, index) => [`${100 + index}.toy`, `class ${name(index)}`])
  const tool = inThread(`({ source }) => source.includes('Fatal') ? process.exit(1) : [{ name: source.slice(6), kind: 'class' }]`)
  const score = await scoreOn(Object.fromEntries(files), perFile(tool))
  expect(Object.keys(toolErrors(score))).toEqual(fatal.map((index) => `${100 + index}.toy`))
  expect(figures(score)).toMatchObject({ 'recall.class': '64/70', 'precision.class': '64/64' })
})

test('a thread that was prepared does the work, so the module loads once', async () => {
  const loads = join(folderWith(), 'loads')
  const tool = inThread(`((await import('node:fs')).appendFileSync(${JSON.stringify(loads)}, 'x'), ${EXTRACTOR})`)
  const track = trackOn(filesNamed('a'), perFile(tool))
  const context = testContext()
  await track.populations[0].prepare(context)
  await expect.poll(() => existsSync(loads), { timeout: 60_000 }).toBe(true)
  expect(figures(await scoreOf(track, 'tool', context))).toMatchObject({ 'recall.class': '1/1' })
  expect(readFileSync(loads, 'utf8')).toBe('x')
})

test('a thread is asked again about a cap, but no other source or measurement is scored in it', async () => {
  const log = join(folderWith({}), 'log')
  const module = moduleUrl({
    'extract.mjs': `import { appendFileSync } from 'node:fs'
      import { threadId } from 'node:worker_threads'
      export default ({ source, path }) => {
        appendFileSync(${JSON.stringify(log)}, threadId + ' ' + path + '\\n')
        return Array.from(source.matchAll(/class (\\w+)/g), ([, name]) => ({ name, kind: 'class' })).slice(0, 2)
      }`,
  })
  const files = { 'a.toy': [...'ABCDEF'].map((name) => `class ${name}`).join('\n') }
  const corpus = ['one', 'two'].map((name) => dir(folderWith(files), { name }))
  const session = await trackOn({}, perFile(module), { corpus }).open(testContext())
  for (const _ of [1, 2]) expect((await session.measure('tool')).causes).toMatchObject([{ type: 'cap', limit: 2 }])
  await session.close()
  const calls = readFileSync(log, 'utf8').trim().split('\n')
  const scoredIn = calls.filter((call) => call.endsWith(' a.toy')).map(Number.parseFloat)
  expect(new Set(scoredIn).size).toBe(4)
  expect(new Set(calls.map(Number.parseFloat))).toEqual(new Set(scoredIn))
})

test.for([
  {
    'extract.ts': "import { Kind } from './kind.js'\nexport default (): object[] => [{ name: 'A', kind: Kind.Class }]",
    'kind.ts': "export enum Kind { Class = 'class' }",
  },
  { 'extract.mjs': "export { default } from './more.mjs'", 'more.mjs': "export default () => [{ name: 'A', kind: 'class' }]" },
  {
    'extract.cjs': "module.exports = () => require('./lazy.cjs')",
    'lazy.cjs': "module.exports = [{ name: 'A', kind: 'class' }]",
  },
])('a module runs by its URL, and what it loads is watched: %#', async (files) => {
  const watched = []
  const score = await scoreOn(filesNamed('a'), perFile(moduleUrl(files)), {}, { watch: (path) => watched.push(path) })
  expect(figures(score)).toMatchObject({ 'recall.class': '1/1', errors: 0 })
  for (const name of Object.keys(files)) expect(watched.filter((path) => path.endsWith(name))).not.toEqual([])
})

test('a module that cannot be used says why', async () => {
  const scoring = (url) => scoreOn(filesNamed('a'), perFile(url))
  await expect(scoring(new URL('gone.js', import.meta.url))).rejects.toThrow(/gone.js does not exist/)
  await expect(scoring(moduleUrl({ 'a.mjs': 'export const extract = 1' }))).rejects.toThrow(
    'its default export must be a function',
  )
  await expect(scoring(moduleUrl({ 'a.mjs': 'throw new Error("no grammar")' }))).rejects.toThrow('cannot be loaded: no grammar')
  expect(() => perFile('./extract.js')).toThrow("new URL('./extract.js', import.meta.url)")
})
