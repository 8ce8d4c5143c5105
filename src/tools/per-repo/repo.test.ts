import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { expectEnded } from '../../../test/support/faults.js'
import { figures, parseToy, scoreOn, toolErrors } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { perRepo } from './population.js'

const FILES = { 'src/a.toy': 'class A\nclass B', 'src/b.toy': 'class C', 'notes.txt': '' }
const classNamed = (name) => [{ name, kind: 'class' }]

test('the tool runs in a copy of the whole source, with a scratch HOME, which then goes', async () => {
  const corpus = folderWith(FILES)
  const script = join(folderWith({ 'tool.cjs': 'require("fs").writeFileSync("out", require("os").homedir())' }), 'tool.cjs')
  const watched = []
  let seen = {}
  const tool = perRepo(async ({ root, files, exec }) => {
    await exec(process.execPath, [script])
    seen = { root, files, names: readdirSync(root), home: readFileSync(join(root, 'out'), 'utf8') }
    return { 'src/a.toy': [] }
  })
  await scoreOn({}, tool, { corpus: dir(corpus) }, { watch: (path) => watched.push(path) })
  expect(seen).toMatchObject({ files: ['src/a.toy', 'src/b.toy'], names: ['notes.txt', 'out', 'src'] })
  expect(seen.home).not.toBe(homedir())
  expect([existsSync(seen.root), existsSync(seen.home)]).toEqual([false, false])
  expect(readdirSync(corpus)).toEqual(['notes.txt', 'src'])
  expect(watched).toEqual([corpus, script])
})

test('every one of `files` can be opened, in NFD too', async () => {
  const tool = perRepo(
    ({ root, files }) => new Map(files.map((file) => [file, parseToy(readFileSync(join(root, file), 'utf8'))])),
  )
  expect(figures(await scoreOn({ 'cafe\u0301.toy': 'class A' }, tool))).toMatchObject({ 'recall.class': '1/1', errors: 0 })
})

test('spellings of one path are joined, and a file that is left out is not held', async () => {
  const tool = perRepo(({ root }) => ({ [join(root, 'src/a.toy')]: classNamed('A'), '.\\src\\a.toy': classNamed('B') }))
  expect(figures(await scoreOn(FILES, tool))).toMatchObject({ files: '1/2', 'recall.class': '2/2', 'recall-all.class': '2/3' })
})

test.for([
  [[], 'The population tool, for the source corpus: got an array; expected an object from each path'],
  [undefined, 'got nothing'],
  [{ 'src/a.toy': [{ kind: 'class' }] }, 'The population tool, for src/a.toy: [0].name is nothing'],
  [{ 'a.toy': [] }, 'none of its 1 paths is in the source. It gave "a.toy"; a real one is "src/a.toy"'],
])('refuses the answer %j', async ([answer, message]) => {
  await expect(
    scoreOn(
      FILES,
      perRepo(() => answer),
    ),
  ).rejects.toThrow(message)
})

test('a throw is an error on every file, in words that are the same on every run', async () => {
  const score = await scoreOn(
    FILES,
    perRepo(({ root }) => readFileSync(join(root, 'index.json'))),
  )
  expect(figures(score)).toMatchObject({ 'recall.class': '0/3', errors: 2 })
  expect(toolErrors(score)['src/a.toy']).toMatch(/open '\..index.json'$/)
})

test.skipIf(process.platform === 'win32')('at its time limit, its programs are ended', async () => {
  const pidFile = join(folderWith(), 'pid')
  const tool = perRepo(({ exec }) => exec('sh', ['-c', 'echo $$ > "$0"; exec node -e "setTimeout(() => {}, 60000)"', pidFile]), {
    timeout: 1000,
  })
  expect(toolErrors(await scoreOn(FILES, tool))['src/a.toy']).toBe('ran out of time after 1 s')
  await expectEnded(readFileSync(pidFile, 'utf8'))
})

test('a missing program is unmeasured, and a command line is not split', async () => {
  await expect(
    scoreOn(
      FILES,
      perRepo(({ exec }) => exec('no-such-indexer')),
    ),
  ).rejects.toMatchObject({ name: 'Unmeasured' })
  await expect(
    scoreOn(
      FILES,
      perRepo(({ exec }) => exec('node', '--version')),
    ),
  ).rejects.toThrow('expected an array of arguments')
})
