import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, projectRoot } from '../../../test/support/context.js'
import { lowerLimits } from '../../../test/support/faults.js'
import { figures, scoreOn, toolErrors } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { python } from '../../references/languages/python/reference.js'
import { command } from './population.js'

// It runs each file's last line, so that a file can make it fail.
const TOOL = `
const fs = require('node:fs')
const print = (text) => fs.writeSync(1, text)
for (const file of process.argv.slice(2)) {
  print(JSON.stringify({ file, name: 'A', kind: 'class', owner: null, error: '' }) + '\\r\\n\\n')
  eval(fs.readFileSync(file, 'utf8').split('\\n').at(-1))
}`

const corpusOf = (codes) => Object.fromEntries(Object.entries(codes).map(([name, code]) => [`${name}.toy`, `class A\n${code}`]))

function scoreTool(codes, options = {}, trackOptions = {}, context = {}) {
  const root = folderWith({ 'tools/tool.cjs': TOOL })
  return scoreOn(corpusOf(codes), command(process.execPath, ['tools/tool.cjs'], options), trackOptions, { root, ...context })
}

test("the manual's Python example works, on any file name", async ({ skip }) => {
  const [, script] = /```python\n(.*?)```/s.exec(readFileSync(join(projectRoot, 'docs/adapters.md'), 'utf8'))
  const source = 'class Größe:\n    def run(self): pass\n    async def wait(self): pass\ndef main(): pass\n'
  const files = { '-a.py': source, 'cafe\u0301 地図/b.py': `\uFEFF${source.replaceAll('\n', '\r\n')}`, 'empty.py': '' }
  const root = folderWith({ 'tools/extract.py': script })
  const score = await orSkip(skip, scoreOn(files, command('python3', ['tools/extract.py']), { reference: python() }, { root }))
  expect(figures(score)).toMatchObject({
    files: '3/3',
    'recall.class': '2/2',
    'recall.function': '2/2',
    'recall.method': '2/4',
    errors: 0,
  })
})

test('its script is watched, it has its `env`, and it writes only to a copy', async () => {
  const corpus = folderWith(corpusOf({ a: 'fs.writeFileSync(process.env.OUT, "")' }))
  const watched = []
  const score = await scoreTool({}, { env: { OUT: 'out' } }, { corpus: dir(corpus) }, { watch: (path) => watched.push(path) })
  expect(figures(score)).toMatchObject({ 'recall.class': '1/1', errors: 0 })
  expect([...new Set(watched)]).toEqual([corpus, expect.stringMatching(/tést .*tools.tool\.cjs$/)])
  expect(readdirSync(corpus)).toEqual(['a.toy'])
})

test('a crash, a kill, a flood and a hang each cost their own file', async () => {
  lowerLimits({ outputBytes: 1024 * 1024 })
  const score = await scoreTool(
    {
      a: '',
      crash: 'console.error("in " + process.cwd()); process.exit(2)',
      flood: 'for (;;) try { print("x".repeat(65536)) } catch {}',
      hang: 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
      kill: 'process.kill(process.pid, "SIGKILL")',
      told: 'print(JSON.stringify({ file, error: "cannot parse" }) + "\\n")',
      z: '',
    },
    { timeout: 2500 },
  )
  expect(toolErrors(score)).toEqual({
    'crash.toy': expect.stringMatching(/exited with code 2: in \.$/),
    'flood.toy': expect.stringContaining('printed more than the limit of 1 MiB'),
    'hang.toy': expect.stringContaining('did not finish in 2.5 s'),
    'kill.toy': expect.stringContaining('was killed by SIGKILL'),
    'told.toy': 'cannot parse',
  })
  expect(figures(score)).toMatchObject({ 'recall.class': '2/7', errors: 5 })
})

test('one bad file among 258 takes no other', async () => {
  const codes = Object.fromEntries(
    Array.from({ length: 258 }, (_, index) => [1000 + index, index === 257 ? 'process.exit(1)' : '']),
  )
  const score = await scoreTool(codes)
  expect(Object.keys(toolErrors(score))).toEqual(['1257.toy'])
  expect(figures(score)['recall.class']).toBe('257/258')
})

test.skipIf(process.platform === 'win32')('a program that never works is given up on', async () => {
  const files = corpusOf(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [10 + index, ''])))
  const errors = Object.values(toolErrors(await scoreOn(files, command('sh', ['-c', 'exit 1']))))
  expect(errors).toEqual([...Array(20).fill('sh exited with code 1'), ...Array(10).fill(expect.stringMatching(/^not tried/))])
})

test.for([
  ['Loading', /Line 3 of the output of .*tools\/tool.cjs: it is not JSON.*stderr. The line is: Loading/],
  ['{"file":"a.toy","name":"B","kind":"class","line":"7"}', /Line 3 .*: line is "7"; expected number/],
  ['{"file":"a.toy","kind":"class"}', /Line 3 .*: name is nothing/],
  ['{"path":"a.toy","name":"B","kind":"class"}', /Line 3 .*: file is nothing/],
  ['[]', /Line 3 .*: got an array; expected \{ "file", "name"/],
  ['{"file":"src/a.toy","name":"B","kind":"class"}', /"src\/a.toy", which is not in the source.*"a.toy"/],
])('refuses the line %s', async ([line, message]) => {
  await expect(scoreTool({ a: `print(${JSON.stringify(line)})` })).rejects.toMatchObject({
    name: 'RecallError',
    message: expect.stringMatching(message),
  })
})

test('a missing program is unmeasured, and a command line is not split', async () => {
  await expect(scoreOn(corpusOf({ a: '' }), command('no-such-program'))).rejects.toMatchObject({ name: 'Unmeasured' })
  expect(() => command('python3', 'extract.py --fast')).toThrow('no shell splits a command line')
})

test('a whole command line in place of the program fails, and is not taken for a missing tool', async () => {
  await expect(scoreOn(corpusOf({ a: '' }), command('python3 tools/extract.py', ['-v']))).rejects.toThrow(
    'give the program "python3" and the arguments ["tools/extract.py","-v"]',
  )
})
