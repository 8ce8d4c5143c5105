import { existsSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { execa } from 'execa'
import glob from 'fast-glob'
import ts from 'typescript'
import { expect, inject, test } from 'vitest'
import { run } from '../src/system/process.js'
import { orSkip, projectRoot } from './support/context.js'
import { project } from './support/project.js'
import { rubyClass } from './support/shop.js'

const { folder, tarball } = inject('installed')
const installed = join(folder, 'node_modules/vitest-recall')
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'))
// A build leaves the output of a deleted source in dist/. `prepare` clears that, but this tarball is packed without it.
const isStale = (path) =>
  /^dist\/.*\.(js|d\.ts)$/.test(path) && !existsSync(join(projectRoot, path.replace(/^dist(.*)\.(js|d\.ts)$/, 'src$1.ts')))
const shipped = glob
  .sync('**', { cwd: installed, dot: true, ignore: ['node_modules/**'] })
  .filter((path) => !isStale(path))
  .sort()

test.for([
  ['publint', ['run', tarball, '--strict', '--level', 'suggestion'], 'All good'],
  ['attw', [tarball, '--profile', 'esm-only', '--no-definitely-typed'], 'vitest-recall/tools'],
])('%s finds nothing in the tarball', async ([tool, args, printed]) => {
  const { exitCode, all } = await execa(tool, args, { cwd: projectRoot, preferLocal: true, all: true, reject: false })
  expect(exitCode, all).toBe(0)
  expect(all).toContain(printed)
})

test('the tarball holds the built modules, the helper programs and the schemas, and nothing else', () => {
  const inCheckout = (patterns, ignore = []) => glob.sync(patterns, { cwd: projectRoot, ignore })
  const built = inCheckout('src/**/*.ts', ['**/*.test.ts']).flatMap((path) =>
    ['.js', '.d.ts'].map((extension) => path.replace(/^src/, 'dist').replace(/\.ts$/, extension)),
  )
  const others = inCheckout(['src/**', 'schemas/*', 'package.json', 'LICENSE', 'README.md'], ['**/*.ts', '**/__pycache__/**'])
  expect(shipped).toEqual([...built, ...others].sort())
})

test('the code imports every dependency and no other package but Vitest, as a strict layout demands', () => {
  const imported = shipped
    .filter((path) => /^dist\/.*\.js$/.test(path))
    .flatMap((path) => ts.preProcessFile(readFileSync(join(installed, path), 'utf8')).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0])
  expect([...new Set(imported)].sort()).toEqual([...Object.keys(manifest.dependencies), 'vitest'].sort())
})

test('every peer but Vitest is optional, accepts any version and is not installed with us', () => {
  const { vitest: _, ...peers } = manifest.peerDependencies
  const names = Object.keys(peers)
  expect(names.filter((name) => peers[name] !== '*' || !manifest.peerDependenciesMeta[name]?.optional)).toEqual([])
  // Vite brings this one.
  expect(names.filter((name) => existsSync(join(folder, 'node_modules', name)))).toEqual(['postcss'])
})

test.for(['package-lock.json', 'pnpm-lock.yaml'])(
  'the workflow that init writes beside %s passes actionlint',
  async (lockfile, { skip }) => {
    await orSkip(skip, run('actionlint', ['-version']))
    const app = project({ 'lib/shop.rb': rubyClass('Shop', 1, 4), [lockfile]: '' })
    await app.cli(['init', 'ruby', '--workflow'])
    const lint = await run('actionlint', ['.github/workflows/recall.yml'], { cwd: app.root, reject: false })
    expect(lint).toEqual({ exitCode: 0, stdout: '', stderr: '' })
  },
)
