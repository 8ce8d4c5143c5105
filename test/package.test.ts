import { existsSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join, posix } from 'node:path'
import { execa } from 'execa'
import glob from 'fast-glob'
import ts from 'typescript'
import { expect, inject, test } from 'vitest'
import { projectRoot } from './support/context.js'

const { folder, tarball } = inject('installed')
const installed = join(folder, 'node_modules/vitest-recall')
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'))
const shipped = glob.sync('**', { cwd: installed, dot: true, ignore: ['node_modules/**'] }).sort()
const textOf = (path) => readFileSync(join(installed, path), 'utf8')
const importsOf = (path) => ts.preProcessFile(textOf(path)).importedFiles.map(({ fileName }) => fileName)

test.for([
  ['publint', ['run', tarball, '--strict', '--level', 'suggestion'], 'All good'],
  ['attw', [tarball, '--profile', 'esm-only', '--no-definitely-typed'], 'vitest-recall/tools'],
])('%s finds nothing in the tarball', async ([tool, args, printed]) => {
  const { exitCode, all } = await execa(tool, args, { cwd: projectRoot, preferLocal: true, all: true, reject: false })
  expect(exitCode, all).toBe(0)
  expect(all).toContain(printed)
})

test('beside the bundle, the tarball holds the helper programs, the schemas and the manual, and nothing else', () => {
  const patterns = ['src/**', 'schemas/*', 'docs/*', 'package.json', 'LICENSE', 'README.md']
  const others = glob.sync(patterns, { cwd: projectRoot, ignore: ['**/*.ts', '**/tsconfig.json', '**/__pycache__/**'] })
  expect(shipped.filter((path) => !path.startsWith('dist/'))).toEqual(others.sort())
})

test('every shipped declaration is an entry point or is imported by another', () => {
  const declarations = shipped.filter((path) => path.endsWith('.d.ts'))
  const imported = declarations.flatMap((path) =>
    importsOf(path).map((name) => posix.join(path, '..', name.replace(/js$/, 'd.ts'))),
  )
  expect(declarations.filter((path) => !imported.includes(path))).toEqual(
    ['index', 'plugin', 'references', 'tools'].map((name) => `dist/${name}.d.ts`),
  )
})

test('the code and its types import every dependency and no other package but Vitest, as a strict layout demands', () => {
  const imported = shipped
    .filter((path) => /^dist\/.*\.(js|d\.ts)$/.test(path))
    .flatMap(importsOf)
    .filter((name) => !name.startsWith('.') && !isBuiltin(name))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0])
  expect([...new Set(imported)].sort()).toEqual([...Object.keys(manifest.dependencies), 'vitest'].sort())
})

test.for([
  ['plugin', ['zod', 'execa', 'fast-glob', 'semver', 'string-width']],
  ['index', ['execa', 'fast-glob', 'jsonc-parser', 'string-width']],
  ['references', ['execa', 'fast-glob', 'jsonc-parser', 'string-width']],
  ['tools/per-file/thread', ['zod', 'execa', 'semver']],
])('loading %s does not load %j', ([entry, packages]) => {
  const loaded = new Set([`dist/${entry}.js`])
  for (const path of loaded) {
    for (const [, name] of textOf(path).matchAll(/^(?:import|export) (?:.* from )?"(\..*)";$/gm))
      loaded.add(posix.join(path, '..', name))
  }
  const code = [...loaded].map(textOf).join('\n')
  expect(loaded.size).toBeGreaterThan(1)
  expect(packages.filter((name) => code.includes(`node_modules/${name}/`))).toEqual([])
})

test('the licence of every bundled package is shipped', () => {
  const code = shipped
    .filter((path) => /^dist\/.*\.js$/.test(path))
    .map(textOf)
    .join('\n')
  const bundled = new Set(Array.from(code.matchAll(/^\/\/ \S*node_modules\/((@[^/]+\/)?[^/]+)/gm), ([, name]) => name))
  expect([...bundled]).toEqual(expect.arrayContaining(['zod', 'execa', 'fast-glob']))
  const licences = textOf('dist/THIRD-PARTY-LICENSES.md')
  expect([...bundled].filter((name) => !licences.includes(`\n## ${name} `))).toEqual([])
})

test('every peer but Vitest is optional, accepts any version and is not installed with us', () => {
  const { vitest: _, ...peers } = manifest.peerDependencies
  const names = Object.keys(peers)
  expect(names.filter((name) => peers[name] !== '*' || !manifest.peerDependenciesMeta[name]?.optional)).toEqual([])
  // Vite brings postcss, and the jsdom of the other tests brings parse5.
  expect(names.filter((name) => existsSync(join(folder, 'node_modules', name)))).toEqual(['parse5', 'postcss'])
})
