import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outline, parseFiles } from '../../../../test/support/conformance.js'
import { folderWith, orSkip, projectRoot } from '../../../../test/support/context.js'
import { definitionsIn } from '../../contract.js'
import { lazy } from '../../toolchain.js'
import { cpp } from '../cpp/reference.js'

const fixtures = (folder, ...paths) =>
  Object.fromEntries(paths.map((path) => [path, readFileSync(join(projectRoot, 'fixtures/conventions', folder, path))]))

const parsing = lazy(() =>
  parseFiles(cpp({ files: ['**/*.{c,cc,h}'] }), {
    ...fixtures('missing-include', 'src/a.cc', 'src/b.cc', 'src/c.cc', 'include/lib/db.h'),
    ...fixtures('inactive-if', 'sock.c'),
    ...fixtures('prototypes', 'a.h'),
    'one/inc/config.h': '#define NAME one\n',
    'two/inc/config.h': '#define NAME two\n',
    'two/src/near.cc': '#include <config.h>\n#include <lib/db.h>\nDB NAME() { return {}; }\n',
    'torn.cc': '#include <config.h>\n',
    'wrappers/glib.h': '#pragma once\n#include <glib.h>\n',
    'node_modules/pkg/vendored.h': '',
    'vendor.cc': '#include <vendored.h>\n',
    'compat/extra.h': '',
    'compat/stddef.h': '#error The stand-in hid the real header.\n',
    'shadow.cc': '#include <extra.h>\n#include <stddef.h>\nsize_t size();\n',
    'optional.cc': '#if __has_include(<extra.h>)\nvoid with();\n#else\nvoid without();\n#endif\n',
    'debatable.h': [
      '#ifndef GUARD_H',
      '#define GUARD_H',
      'extern int elsewhere;',
      'struct { int x; } point;',
      '#define COUNTER(name) int name##_count;',
      'COUNTER(hit)',
      'class Later;',
      '#endif',
    ].join('\n'),
  }),
)
const resultOf = async (skip, path) => (await orSkip(skip, parsing())).results.get(path)

test.for(['a', 'b', 'c'])('a header that is in the source is found for src/%s.cc', async (name, { skip }) => {
  expect(await resultOf(skip, `src/${name}.cc`)).toMatchObject([{ name: `use_${name}`, line: 2 }])
})

test('of two headers of one name the nearer is taken, and neither where they are as near', async ({ skip }) => {
  expect(outline(await resultOf(skip, 'two/src/near.cc'))).toEqual(['3 function two'])
  expect((await resultOf(skip, 'torn.cc')).error).toMatch(
    /'config.h' file not found, and the source has 2 of that name\. .*`flags`/,
  )
})

test.for(['wrappers/glib.h', 'vendor.cc'])('%s lacks its header, and is rejected with the remedy', async (path, { skip }) => {
  expect((await resultOf(skip, path)).error).toMatch(/^line \d: '\w+\.h' file not found\. .*`flags`/)
})

test('a found folder hides no system header, and changes no file that parses without it', async ({ skip }) => {
  expect(outline(await resultOf(skip, 'shadow.cc'))).toEqual(['3 function size'])
  expect(outline(await resultOf(skip, 'optional.cc'))).toEqual(['4 function without'])
})

test('the SDK of macOS is tried when a header is missing', async ({ skip }) => {
  const sdk = folderWith({ 'System/Library/Frameworks/Kit.framework/Headers/Kit.h': '#define NAME from_sdk\n' })
  const reference = cpp({ flags: ['--target=arm64-apple-macos'] })
  // What `xcrun` would say on a Mac.
  const load = async (context) => {
    const parser = await reference.load(context)
    const { args } = parser.batch
    return { ...parser, batch: { ...parser.batch, args: args.with(-1, JSON.stringify({ ...JSON.parse(args.at(-1)), sdk })) } }
  }
  const { results } = await orSkip(skip, parseFiles({ ...reference, load }, { 'a.cc': '#include <Kit/Kit.h>\nvoid NAME();\n' }))
  expect(outline(results.get('a.cc'))).toEqual(['2 function from_sdk'])
})

test('an inactive branch is unread', async ({ skip }) => {
  const result = await resultOf(skip, 'sock.c')
  expect(outline(result)).toEqual(['1 function always', '5 function posix_connect'])
  expect(result.unread).toEqual([[3, 3]])
})

test('a prototype is tagged, and a body is not', async ({ skip }) => {
  const tagged = (await resultOf(skip, 'a.h')).filter(({ tags }) => tags.includes('prototype'))
  expect(tagged.map(({ name }) => name)).toEqual(['redis_connect'])
})

test('no rule counts a guard, a forward declaration, an extern, a field with no owner or a name that a macro pastes', async ({
  skip,
}) => {
  const result = await resultOf(skip, 'debatable.h')
  expect(outline(result, true)).toEqual([
    '2 macro GUARD_H',
    '3 variable elsewhere',
    '4 field x',
    '6 variable hit_count',
    '7 class Later',
  ])
  const countable = definitionsIn(result).filter(({ also }) => also)
  expect(countable.map(({ name }) => name).sort()).toEqual(['COUNTER', 'point'])
})
