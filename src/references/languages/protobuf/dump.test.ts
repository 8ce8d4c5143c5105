import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outline } from '../../../../test/support/conformance.js'
import { folderWith, orSkip, testContext, writeTree } from '../../../../test/support/context.js'
import { dir } from '../../../corpus/dir.js'
import { loadCorpus } from '../../../corpus/load.js'
import { loadParser, parseSource } from '../../parse.js'
import { protobuf } from './reference.js'

const proto3 = (text) => `syntax = "proto3";\n${text}\n`
const uses = (name, type) => proto3(`import ${name};\nmessage Uses${type} { ${type} it = 1; }`)
const defines = (type) => proto3(`message ${type} {}`)
const verdicts = (results) => Object.fromEntries([...results].map(([path, parsed]) => [path, parsed.reason ?? 'read']))

/** The real protoc, behind a script that counts its runs and has an include folder of its own. */
async function project(skip, files, options = {}) {
  if (process.platform === 'win32') skip('it counts runs with a shell script')
  await orSkip(skip, loadParser(protobuf(), testContext()))
  const [root, tools] = [folderWith(files), folderWith({ 'include/google/protobuf/empty.proto': defines('Empty') })]
  const command = join(tools, 'protoc')
  writeFileSync(command, '#!/bin/sh\necho >> "$0.runs"\nexec protoc "$@" "-I$(dirname "$0")/include"\n', { mode: 0o755 })
  const reference = protobuf({ command, ...options })
  const warnings = []
  const context = testContext({ cacheDir: folderWith(), warn: (text) => warnings.push(text) })
  const parser = await loadParser(reference, context)
  const parse = async ({ only, cache = true } = {}) => {
    writeFileSync(`${command}.runs`, '')
    const [source] = (await loadCorpus([dir(root, { include: only })], reference.files, context)).sources
    const results = await parseSource(reference, cache ? parser : { ...parser, cacheKey: undefined }, source, context)
    return { results, runs: readFileSync(`${command}.runs`, 'utf8').length }
  }
  return { root, tools, parse, warnings }
}

test('files that import one another share one protoc, and a warm run starts none', async ({ skip }) => {
  const files = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`v${n}/a.proto`, `${uses('"base.proto"', 'Base')}package v${n};`]),
  )
  const { parse, warnings } = await project(skip, { ...files, 'base.proto': `\uFEFF${defines('Base').replaceAll('\n', '\r\n')}` })
  const cold = await parse()
  expect(outline(cold.results.get('v7/a.proto'))).toEqual(['3 field UsesBase > it', '3 message UsesBase', '4 package v7'])
  expect(outline(cold.results.get('base.proto'))).toEqual(['2 message Base'])
  expect(cold.runs).toBe(1)
  expect(await parse()).toEqual({ results: cold.results, runs: 0 })
  expect(warnings).toEqual([])
})

test('an import that only protoc can read turns the cache off for its file, and the run says so', async ({ skip }) => {
  const { parse, warnings } = await project(skip, { 'a.proto': uses('"ba" "se.proto"', 'Base'), 'base.proto': defines('Base') })
  expect(verdicts((await parse()).results)).toEqual({ 'a.proto': 'read', 'base.proto': 'read' })
  expect(warnings).toEqual([expect.stringContaining('not the plain path of a file')])
  expect((await parse()).runs).toBe(1)
})

test('each file has the result that it has alone, whatever its neighbours are', async ({ skip }) => {
  const files = {
    'a/types.proto': defines('A'),
    'a/user.proto': uses('"types.proto"', 'A'),
    'a/wrong.proto': uses('"types.proto"', 'B'),
    'b/types.proto': defines('B'),
    'b/user.proto': uses('"types.proto"', 'B'),
    'broken.proto': proto3('message {'),
    'circle.proto': uses('"circle.proto"', 'UsesCircle'),
    'imports-broken.proto': proto3('import "broken.proto";'),
    'no-import.proto': proto3('message NoImport { A it = 1; }'),
    'same-name.proto': proto3('\nmessage A {}'),
    'same-value-1.proto': proto3('enum One { SAME = 0; }'),
    'same-value-2.proto': proto3('enum Two { SAME = 0; }'),
  }
  const { parse } = await project(skip, files)
  const { results } = await parse({ cache: false })
  const rejected = [...results].filter(([, parsed]) => parsed.reason === 'syntax error').map(([path]) => path)
  expect(rejected.sort()).toEqual(['a/wrong.proto', 'broken.proto', 'circle.proto', 'imports-broken.proto', 'no-import.proto'])
  // With no other file to fail their run, these two would share one types.proto.
  const pair = await parse({ only: ['a/wrong.proto', 'b/user.proto'], cache: false })
  expect(verdicts(pair.results)).toEqual({ 'a/wrong.proto': 'syntax error', 'b/user.proto': 'read' })
  for (const only of Object.keys(files)) {
    expect(await parse({ only, cache: false })).toEqual({ results: new Map([[only, results.get(only)]]), runs: 1 })
  }
})

test("a neighbour's descriptor.proto gives a file no options", async ({ skip }) => {
  const descriptor = 'import "google/protobuf/descriptor.proto";'
  const own =
    'syntax = "proto2"; package google.protobuf; message FileOptions { optional bool novel = 900; repeated UninterpretedOption uninterpreted_option = 999; } message UninterpretedOption {}'
  const { parse } = await project(skip, {
    'google/protobuf/descriptor.proto': own,
    'a.proto': proto3(`${descriptor} option novel = true;`),
    'b.proto': proto3('option novel = true;'),
    // It builds b.proto before it has the option.
    'c.proto': proto3(`import "b.proto"; ${descriptor}`),
  })
  for (const other of ['b.proto', 'c.proto']) {
    const { results } = await parse({ only: ['a.proto', other], cache: false })
    expect(verdicts(results)).toEqual({ 'a.proto': 'read', [other]: 'syntax error' })
  }
})

test('whatever decides a result retires it', async ({ skip }) => {
  const { root, tools, parse } = await project(
    skip,
    {
      'itself.proto': defines('Itself'),
      'edited.proto': uses('"outer.proto"', 'Inner'),
      'second/outer.proto': proto3("// import 'other.proto';\nimport /* ; */ public\n'inner.proto';"),
      'second/inner.proto': defines('Inner'),
      'shadowed.proto': uses('"late.proto"', 'Late'),
      'second/late.proto': defines('Late'),
      'deleted.proto': uses('"gone.proto"', 'Gone'),
      'second/gone.proto': defines('Gone'),
      'escaped.proto': uses('"\\x6fdd" ".proto"', 'Odd'),
      'second/odd.proto': defines('Odd'),
      'well-known.proto': uses('"google/protobuf/empty.proto"', 'Empty'),
      'missing.proto': uses('"absent.proto"', 'Absent'),
    },
    { importRoots: ['first', 'second'], files: ['*.proto'] },
  )
  const { 'missing.proto': missing, ...found } = verdicts((await parse()).results)
  expect([missing, ...new Set(Object.values(found))]).toEqual(['unreadable', 'read'])
  // Only escaped.proto, whose import is left to protoc.
  expect((await parse()).runs).toBe(1)

  const other = defines('Other')
  writeTree(root, {
    'itself.proto': proto3('message {'),
    'second/inner.proto': other,
    'first/late.proto': other,
    'second/odd.proto': other,
    'second/absent.proto': defines('Absent'),
  })
  writeTree(tools, { 'include/google/protobuf/empty.proto': other })
  rmSync(join(root, 'second/gone.proto'))
  const { 'missing.proto': mended, 'deleted.proto': deleted, ...changed } = verdicts((await parse()).results)
  expect([mended, deleted, ...new Set(Object.values(changed))]).toEqual(['read', 'unreadable', 'syntax error'])
})

test('an import may be saved as UTF-16', async ({ skip }) => {
  const { parse } = await project(skip, {
    'base.proto': Buffer.from(`\uFEFF${defines('Base')}`, 'utf16le'),
    'user.proto': uses('"base.proto"', 'Base'),
  })
  expect(verdicts((await parse()).results)).toEqual({ 'base.proto': 'read', 'user.proto': 'read' })
})
