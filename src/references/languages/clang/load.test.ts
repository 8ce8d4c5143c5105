import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outline, parseFiles } from '../../../../test/support/conformance.js'
import { folderWith, orSkip, testContext } from '../../../../test/support/context.js'
import { dir } from '../../../corpus/dir.js'
import { loadCorpus } from '../../../corpus/load.js'
import { loadParser, parseSource } from '../../parse.js'
import { c } from '../c/reference.js'
import { cpp } from '../cpp/reference.js'

const project = {
  'my include/api.h': '#define CALLCONV\n',
  // As near as the first, so that only flags can choose.
  'other/api.h': '#error The wrong header.\n',
  'src/main.c': '#include <api.h>\nint CALLCONV NAME(void) { return 0; }\n',
  'src/main.h': '#include <api.h>\nint CALLCONV NAME(void);\n',
}

test('relative paths in flags start at the corpus source', async ({ skip }) => {
  const { results } = await orSkip(skip, parseFiles(c({ flags: ['-Imy include', '-DNAME=run'] }), project))
  expect(outline(results.get('src/main.c'))).toEqual(['2 function run'])
})

test('compile_commands.json gives flags to its files and their headers, and nothing is written', async ({ skip }) => {
  const root = folderWith(project)
  const command = `gcc -I "../my include" -DNAME=run -std=gnu99 -fno-tree-pre -Werror -MD -MF "${join(root, 'main.d')}" -o main.o -c main.c`
  const build = folderWith({
    'compile_commands.json': `\uFEFF${JSON.stringify([{ directory: join(root, 'src'), file: 'main.c', command }])}\r\n`,
  })
  const context = testContext({ root: build })
  const reference = c({ compileCommands: 'compile_commands.json' })
  const parser = await orSkip(skip, loadParser(reference, context))
  const { sources } = await loadCorpus([dir(root)], reference.files, context)
  const results = await parseSource(reference, parser, sources[0], context)
  expect(outline(results.get('src/main.c'))).toEqual(['2 function run'])
  expect(outline(results.get('src/main.h'))).toEqual(['2 function run'])
  expect(existsSync(join(root, 'main.d'))).toBe(false)
})

test.for([
  [undefined, /Cannot read .*compile_commands\.json/],
  ['[{', /Cannot read .*compile_commands\.json/],
  ['[]', /at least one command/],
  ['[{ "directory": "/", "file": "a.c" }]', /`command` or `arguments`/],
])('a compile_commands.json of %s is refused', async ([content, message]) => {
  const root = folderWith(content ? { 'compile_commands.json': content } : {})
  await expect(loadParser(cpp({ compileCommands: 'compile_commands.json' }), testContext({ root }))).rejects.toThrow(message)
})

test('a flag that Clang does not know is named', async ({ skip }) => {
  const { results } = await orSkip(skip, parseFiles(c({ flags: ['--no-such-flag'] }), { 'a.c': 'void a(void) {}\n' }))
  expect(results.get('a.c').error).toContain('--no-such-flag')
})

test('an include guard makes nothing conditional', async ({ skip }) => {
  const header = '/* #if 0 */\n#ifndef A_H\n#define A_H\nvoid always(void);\n#if 1\nvoid sometimes(void);\n#endif\n#endif\n'
  const { results } = await orSkip(skip, parseFiles(c(), { 'a.h': header }))
  const functions = results.get('a.h').filter(({ kind }) => kind === 'function')
  expect(functions.map(({ name, conditional }) => [name, conditional])).toEqual([
    ['always', undefined],
    ['sometimes', true],
  ])
})

test('flags in one string are refused', () => {
  expect(() => c({ flags: '-Iinclude -DX' })).toThrow(/expected an array/)
})
