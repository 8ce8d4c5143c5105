import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { loadCorpus } from '../../corpus/load.js'
import { walkTree } from '../../system/files/tree.js'
import { withWorkspace } from '../per-repo/repo.js'
import { keptFromServer } from './restricted-copy.js'
import { withSafeSettings } from './safe-settings.js'

const tree = (paths) => folderWith(Object.fromEntries(paths.map((path) => [path, ''])))

async function copied(root, include, options = {}) {
  const [source] = (await loadCorpus([dir(root, { include })], ['**'], testContext())).sources
  const list = async ({ repo }) => [...walkTree(repo.root)].flatMap(({ entry, path }) => (entry.isDirectory() ? [] : path)).sort()
  return withWorkspace(source, testContext(), undefined, list, keptFromServer(options, source))
}

test.for([
  [
    '{src,.storybook}/*.ts',
    [
      '.storybook/main.ts',
      'src/a.ts',
      'lib/b.js',
      'lib/b.d.ts.map',
      'tsconfig.base.json',
      'node_modules/x/package.json',
      'node_modules/x/x.d.ts',
    ],
    ['.env', '.eslintrc.json', '.pnp.cjs', '.yarn/x.js', 'eslint.config.js', 'lib/tsserver.js', 'node_modules/x/x.js', 'a.py'],
  ],
  ['src/*.rs', ['src/a.rs', 'b/Cargo.toml', 'b/lib.rs', 'Cargo.lock'], ['.cargo/config.toml', 'rust-toolchain.toml', 'x.json']],
  ['*.java', ['A.java'], ['pom.xml', 'build.gradle', 'build.gradle.kts', 'gradlew', 'lib/a.jar', '.factorypath']],
  ['*.c', ['a.c', 'include/a.h', '.clangd', 'build/compile_commands.json'], ['Makefile', 'plugin.so']],
  ['*.swift', ['a.swift', 'more/b.swift'], ['Package.swift']],
])('a server for %s gets its sources and inert manifests, or all if the corpus is trusted', async ([include, given, kept]) => {
  const root = tree([...given, ...kept])
  expect(await copied(root, include)).toEqual(given.toSorted())
  expect(await copied(root, include, { trustCorpus: true })).toEqual([...given, ...kept].sort())
})

test.skipIf(process.platform === 'win32')('a link does not bring in a file under a name that is kept out', async () => {
  const root = tree(['src/a.rs'])
  for (const [name, target] of [
    ['rust-toolchain.toml', 'src/a.rs'],
    ['.cargo', 'src'],
    ['same', 'src'],
  ])
    symlinkSync(target, join(root, name))
  expect(await copied(root, 'src/*.rs')).toEqual(['same', 'src/a.rs'])
})

test("safe settings fill in around the user's own, whatever the command is called", () => {
  const source = { files: [{ path: 'a.rs' }] }
  const options = { command: './wrapper', initializationOptions: { cargo: { noDeps: true }, procMacro: { enable: true } } }
  expect(withSafeSettings(options, source)).toEqual({
    command: './wrapper',
    env: { CARGO_NET_OFFLINE: 'true' },
    initializationOptions: {
      checkOnSave: false,
      cargo: { noDeps: true, buildScripts: { enable: false } },
      procMacro: { enable: true },
    },
  })
  expect(withSafeSettings(options, { files: [{ path: 'a.py' }] })).toEqual(options)
})
