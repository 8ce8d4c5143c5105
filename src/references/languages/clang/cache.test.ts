import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith, orSkip, testContext, writeTree } from '../../../../test/support/context.js'
import { dir } from '../../../corpus/dir.js'
import { loadCorpus } from '../../../corpus/load.js'
import { definitionsIn } from '../../contract.js'
import { loadParser, parseSource } from '../../parse.js'
import { c } from '../c/reference.js'

const uses = (header) => `#include ${header}\nvoid NAME(void) {}\n`
const names = (name) => `#define NAME ${name}\n`
const asks = (header) => `#if __has_include(${header})\nvoid after(void) {}\n#else\nvoid before(void) {}\n#endif\n`

async function project(skip, files, flags, pattern = '**/*.c') {
  const root = folderWith(files)
  const warnings = []
  const context = testContext({ cacheDir: folderWith({}), warn: (text) => warnings.push(text) })
  const reference = c({ flags, files: [pattern] })
  const parser = await orSkip(skip, loadParser(reference, context))
  const parse = async () => {
    const { sources } = await loadCorpus([dir(root)], reference.files, context)
    const results = await parseSource(reference, parser, sources[0], context)
    const nameIn = (parsed) => definitionsIn(parsed)?.find(({ kind }) => kind === 'function').name ?? 'rejected'
    return Object.fromEntries([...results].map(([path, parsed]) => [path, nameIn(parsed)]))
  }
  return {
    root,
    parse,
    parser,
    warnings,
    cacheDir: context.cacheDir,
    entries: () => readdirSync(join(context.cacheDir, 'parsed')),
  }
}

test('whatever decides a result retires it', async ({ skip }) => {
  const outside = folderWith({ 'outside.h': names('before') })
  const { root, parse, entries, warnings } = await project(
    skip,
    {
      'itself.c': 'void before(void) {}\n',
      'edited.c': uses('"outer.h"'),
      'outer.h': '#include "inner.h"\n',
      'inner.h': names('before'),
      'system.c': uses('<outside.h>'),
      'shadowed.c': uses('<lib/late.h>'),
      'second/lib/late.h': names('before'),
      'sub/neighbour.c': uses('"far.h"'),
      'second/far.h': names('before'),
      'skipped.c': `#include <once.h>\n${uses('"sub/again.h"')}`,
      'second/once.h': `#pragma once\n${names('before')}`,
      'sub/again.h': '#include "once.h"\n',
      'missing.c': uses('<absent.h>'),
      'deep/nearer.c': uses('<found.h>'),
      'elsewhere/found.h': names('before'),
      'deleted.c': uses('"gone.h"'),
      'gone.h': names('before'),
      'asked.c': asks('<optional.h>'),
      'wrapped.c': `#include "has.h"\n${asks('<wrapped.h>').replace('__has_include', 'CAN')}`,
      'has.h': '#define HAS(x) __has_include(x)\n#define CAN(name) HAS(name)\n',
      'computed.c': `#define HEADER <optional.h>\n${asks('HEADER')}`,
    },
    ['-Ifirst', '-Isecond', '-isystem', outside],
  )
  const { 'missing.c': missing, ...rest } = await parse()
  expect([missing, ...new Set(Object.values(rest))]).toEqual(['rejected', 'before'])
  // All but computed.c, whose question Clang does not report.
  expect(entries()).toHaveLength(11)
  expect(warnings).toEqual([
    expect.stringMatching(/on every run, since computed\.c gives `__has_include` a header name that a macro/),
  ])

  writeTree(outside, { 'outside.h': names('after') })
  writeTree(root, {
    'itself.c': 'void after(void) {}\n',
    'inner.h': names('after'),
    'second/optional.h': '',
    'second/wrapped.h': '',
    'sub/far.h': names('after'),
    'sub/once.h': names('after'),
    'any/where/absent.h': names('after'),
    'deep/inc/found.h': names('after'),
  })
  rmSync(join(root, 'gone.h'))
  const { 'deleted.c': deleted, 'shadowed.c': shadowed, ...changed } = await parse()
  expect([deleted, shadowed, ...new Set(Object.values(changed))]).toEqual(['rejected', 'before', 'after'])

  writeTree(root, { 'first/lib/late.h': names('after') })
  expect((await parse())['shadowed.c']).toBe('after')
})

test('a warm run needs no libclang, and a search path from the environment is part of the key', async ({ skip }) => {
  const { root, parse, parser } = await project(skip, {
    'a.c': uses('<name.h>'),
    'one/name.h': names('one'),
    'two/name.h': names('two'),
  })
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('CPATH', join(root, 'one'))
  expect(await parse()).toEqual({ 'a.c': 'one' })
  vi.stubEnv('CPATH', join(root, 'two'))
  expect(await parse()).toEqual({ 'a.c': 'two' })
  const settings = JSON.parse(parser.batch.args.at(-1))
  parser.batch.args = parser.batch.args.with(-1, JSON.stringify({ ...settings, library: 'no-such-library' }))
  expect(await parse()).toEqual({ 'a.c': 'two' })
})

test('a flag that may read other files turns the cache off, and is named', async ({ skip }) => {
  const { root, parse, warnings } = await project(skip, { 'a.c': 'void NAME(void) {}\n', 'a.cfg': '-DNAME=before' }, [
    '--config=./a.cfg',
  ])
  expect(await parse()).toEqual({ 'a.c': 'before' })
  expect(warnings).toEqual([expect.stringContaining('the flag --config=./a.cfg')])
  writeTree(root, { 'a.cfg': '-DNAME=after' })
  expect(await parse()).toEqual({ 'a.c': 'after' })
})

test('a cache that cannot be written says so', async ({ skip }) => {
  const { parse, warnings, cacheDir } = await project(skip, { 'a.c': 'void before(void) {}\n' })
  writeTree(cacheDir, { parsed: 'a file where its folder should be' })
  expect(await parse()).toEqual({ 'a.c': 'before' })
  expect(warnings).toEqual([expect.stringMatching(/cannot be kept in .*parsed: .*RECALL_CACHE_DIR/)])
})

test('headers that were read together, or through an includer, are retired by an edit and by a new includer', async ({
  skip,
}) => {
  const files = { 'a.h': 'void before(void);\n', 'b.h': 'void same(void);\n', 'sub/part.h': 'Size after(void);\n' }
  const { root, parse, entries } = await project(skip, files, [], '**/*.h')
  expect(await parse()).toEqual({ 'a.h': 'before', 'b.h': 'same', 'sub/part.h': 'rejected' })
  expect(entries()).toHaveLength(2)
  writeTree(root, { 'a.h': 'void after(void);\n', 'whole.c': 'typedef int Size;\n#include "sub/part.h"\n' })
  expect(await parse()).toEqual({ 'a.h': 'after', 'b.h': 'same', 'sub/part.h': 'after' })
})
