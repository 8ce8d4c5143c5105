import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeArchive } from './support/archive.js'
import { project } from './support/project.js'

const TOOL = `
exports.extract = (source) =>
  [...source.matchAll(/def (\\w+)/g)].map(([, name]) => ({ name, kind: 'method' })).filter(({ name }) => name !== settings.drops)
exports.settings = settings
`
const tool = (settings = {}) => ({ 'index.js': `const settings = ${JSON.stringify(settings)}${TOOL}` })
const cli = (code) => ({ 'cli.js': `#!/usr/bin/env node\n${code}\n` })

const HEAD = `
import { createRequire } from 'node:module'
import { describe } from 'vitest'
import { codeGraph, dir, extraction, generated, lookups, perFile, perRepo, release } from 'vitest-recall'
import { ruby } from 'vitest-recall/references'
const load = (arm) => createRequire(import.meta.url)(arm.folder)
const symbols = (more) => extraction({
  reference: ruby({ embedded: true }),
  corpus: dir('corpus'),
  populations: { mine: perFile(({ source, arm }) => load(arm).extract(source)) },
  ...more,
})
`
const suite = (options) => `${HEAD}describe('release', release({ previous: 'old.tgz', next: 'new.tgz', ${options} }))\n`

/** A project with `old.tgz` at 1.0.0 and `new.tgz` at 1.1.0. */
function releasing(options, { previous = {}, next = {}, manifest = {} } = {}) {
  const app = project({ 'release.recall.js': suite(options), 'corpus/jobs.rb': 'def enqueue\nend\n\ndef perform\nend\n' })
  writeArchive(app.root, 'old.tgz', {}, { ...tool(), ...previous })
  writeArchive(app.root, 'new.tgz', { version: '1.1.0', ...manifest }, { ...tool(), ...next })
  return app
}

const hashOf = (app, name, algorithm, encoding) =>
  createHash(algorithm)
    .update(readFileSync(join(app.root, name)))
    .digest(encoding)
const armsOf = (app, population) => app.json('reports/recall.json').measurements.filter((each) => each.population === population)

test('a lost definition fails by name, and a waiver lets it pass and keeps it in the report', async () => {
  const app = releasing('tracks: { symbols: symbols() }', { next: tool({ drops: 'perform' }) })
  const lost = await app.vitest()
  expect(lost.exitCode).toBe(1)
  expect(lost.all).toContain('release > symbols/mine > recall.method')
  expect(lost.all).toContain(
    [
      'The next arm has 50.0% (1/2); the previous had 100.0% (2/2).',
      '1 method lost:',
      '  jobs.rb:4  perform',
      'If that is intended, add to release(): waive: { "symbols/mine > recall.method": "the reason" }',
    ].join('\n'),
  )

  app.write({
    'release.recall.js': suite(
      `tracks: { symbols: symbols() }, waive: { 'symbols/mine > recall.method': 'moved to a plugin', 'package > startup': 'left over' }`,
    ),
  })
  const waived = await app.vitest(['-u'])
  expect(waived.exitCode, waived.all).toBe(0)
  expect(app.has('floors')).toBe(false)
  expect(app.json('reports/recall.json').regressions.items).toMatchObject([
    { metric: 'recall.method', against: 'previous', waived: 'moved to a plugin', lost: [{ name: 'perform' }] },
  ])
  const notes = app.read('reports/recall.release-notes.md')
  for (const text of [
    '1 regression, 1 waived',
    'waived: moved to a plugin',
    '`perform`',
    'no regression that it lets through: left over',
  ])
    expect(notes).toContain(text)
})

test('with a registry release that is no better, the regressions section is empty and counts its metrics', async () => {
  const app = releasing("previous: 'tool@latest', tracks: { symbols: symbols(), weekly: symbols({ profiles: ['full'] }) }")
  const env = await registryWith(app)
  const { exitCode, all } = await app.vitest([], env)
  expect(exitCode, all).toBe(0)
  // Two sizes; and files, recall, precision, duplicates, kinds and errors.
  expect(app.json('reports/recall.json').regressions).toEqual({ compared: 8, items: [] })
  expect(armsOf(app, 'weekly/mine')).toEqual([])
  expect(armsOf(app, 'package')).toMatchObject([
    { arm: 'previous', provenance: { package: 'tool@1.0.0', integrity: `sha512-${hashOf(app, 'old.tgz', 'sha512', 'base64')}` } },
    {
      arm: 'next',
      metrics: {
        'size.packed': { value: readFileSync(join(app.root, 'new.tgz')).length },
        startup: { absent: expect.any(String) },
      },
    },
  ])
  const corpus = armsOf(app, 'symbols/mine')[0].corpus.version
  const checksums = ['old.tgz', 'new.tgz'].map((name) => hashOf(app, name, 'sha256', 'hex'))
  for (const text of ['No regressions: 8 metrics compared', 'Profile fast', ...checksums]) expect(all).toContain(text)
  for (const name of ['recall.md', 'recall.html', 'recall.release-notes.md']) {
    for (const text of ['None; 8 metrics compared.', 'Profile fast', corpus, ...checksums])
      expect(app.read(`reports/${name}`)).toContain(text)
  }
})

test('a missing version, a corrupt archive and a package with no bin each fail with their cause', async () => {
  const app = releasing('', { manifest: { bin: undefined } })
  app.write({
    'cut.tgz': readFileSync(join(app.root, 'old.tgz')).subarray(0, 200),
    'release.recall.js': `${HEAD}
      describe('missing', release({ previous: 'tool@9.9.9', next: 'new.tgz' }))
      describe('corrupt', release({ previous: 'old.tgz', next: 'cut.tgz' }))
      describe('no bin', release({ previous: 'old.tgz', next: 'new.tgz', startup: [] }))`,
  })
  const { exitCode, all } = await app.vitest([], await registryWith(app))
  expect(exitCode).toBe(1)
  expect(all).toMatch(/The previous arm: tool@9\.9\.9 cannot be downloaded: .*No matching version.*`npm view tool versions`/)
  expect(all).toMatch(/The next arm: cut\.tgz cannot be unpacked: .*`npm pack`/)
  expect(all).toContain('The next arm: new.tgz has no bin to start. Give its package.json a `bin`, or leave out `startup`.')
  expect(app.has('reports')).toBe(false)
})

test('a bin that exits non-zero is an error with no time, and growth past the tolerance fails', async () => {
  const next = { ...cli("console.error('no licence'); process.exit(3)"), 'data.txt': 'x'.repeat(2000) }
  const app = releasing("startup: ['--version'], waive: { 'package > errors': 'only for the previous arm' }", { next })
  const { exitCode, all } = await app.vitest()
  expect(exitCode).toBe(1)
  expect(all).toMatch(/On the next arm: .*\n.*startup:\n.*cli\.js exited with code 3: no licence/)
  expect(armsOf(app, 'package').map(({ metrics }) => [metrics.startup, metrics.errors.count])).toEqual([
    [{ absent: 'the next arm failed' }, 0],
    [{ absent: 'the next arm failed' }, 1],
  ])
  const { items } = app.json('reports/recall.json').regressions
  expect(items.map(({ metric, waived }) => [metric, waived])).toEqual([
    ['size.unpacked', undefined],
    ['errors', undefined],
  ])
})

test('a dropped language is a regression, a new one is not, and a skipped test cannot hide it', async () => {
  const graph = `codeGraph({
    corpus: generated({ languages: ['python', 'go', 'ruby'], tier: 'small' }),
    populations: { mine: perRepo(({ arm }) => ({ definitions: [], languages: load(arm).settings.languages })) },
  })`
  const app = releasing('', { previous: tool({ languages: ['python', 'go'] }), next: tool({ languages: ['python', 'ruby'] }) })
  app.write({
    'release.recall.js': `${HEAD}
      import { test } from 'vitest'
      import { measure } from 'vitest-recall'
      const arms = measure('release', release({ previous: 'old.tgz', next: 'new.tgz', tracks: { graph: ${graph} } }))
      test('size', arms.floor('package', 'size.packed'))
      test('python', arms.floor('graph/mine', 'definitions.python'))`,
  })
  const { exitCode, all } = await app.vitest()
  expect(exitCode).toBe(1)
  expect(all).toMatch(/graph\/mine > definitions\.go fails, and no test says so:\nThe next arm lacks it: /)
  expect(app.json('reports/recall.json').regressions.items.map(({ metric }) => metric)).toEqual(['definitions.go', 'parsed.go'])
})

// While the arms are timed, the clock moves only by what each lookup adds to it. So no real time decides the verdict.
test('slower lookups fail with their interval, timed while no other suite measures', async () => {
  const mark = "(text) => appendFileSync(new URL('log.txt', import.meta.url), text)"
  const app = releasing('', { previous: tool({ cost: 2 }), next: tool({ cost: 3 }) })
  app.write({
    'release.recall.js': `${HEAD}
      import { appendFileSync } from 'node:fs'
      const mark = ${mark}
      let connections = 0
      let clock = performance.now() + 1e6
      const mine = perRepo(({ arm }) => {
        const isTimed = ++connections > 2
        if (isTimed) performance.now = () => clock
        return { locate() {
          if (isTimed) mark('t')
          clock += load(arm).settings.cost
          return []
        } }
      })
      const corpus = generated({ languages: ['python'], tier: 'small' })
      describe('release', release({ previous: 'old.tgz', next: 'new.tgz', tracks: { find: lookups({ corpus, seed: 7, populations: { mine } }) } }))`,
    // Many short measurements, which go on until the timing has begun.
    'other.recall.js': `${HEAD}
      import { appendFileSync, readFileSync } from 'node:fs'
      const mark = ${mark}
      const busy = perRepo(async () => {
        mark('<')
        const hasBegun = readFileSync(new URL('log.txt', import.meta.url), 'utf8').includes('t')
        await new Promise((resolve) => setTimeout(resolve, hasBegun ? 0 : 500))
        mark('>')
        return {}
      })
      const populations = Object.fromEntries(Array.from({ length: 30 }, (_, index) => ['p' + index, busy]))
      describe('other', symbols({ populations }))`,
  })
  const { exitCode, all } = await app.vitest(['--maxWorkers=2'])
  expect(exitCode).toBe(1)
  expect(all).toMatch(
    /find\/mine > latency\.round\n.*slower; the previous had .*\nThe change is \+50\.0% \(99%: \+50\.0% to \+50\.0%; noise floor 0\.0%; 20 pairs\)/,
  )
  expect(app.read('log.txt')).toMatch(/^(<>)*t+(<>)*$/)
  expect(armsOf(app, 'find/mine')[1]).toMatchObject({
    provenance: { 'request seed': 7 },
    metrics: { 'latency.round': { verdict: 'slower' }, 'latency.p50': { verdict: 'inconclusive' } },
  })
})

test('errors of the previous arm fail until they are waived', async () => {
  const app = releasing('tracks: { symbols: symbols() }', {
    previous: { 'index.js': "throw new Error('no parser')", 'binding.gyp': '{}' },
  })
  const { exitCode, all } = await app.vitest()
  expect(exitCode).toBe(1)
  expect(all).toMatch(
    /On the previous arm: .*no parser\nThe install scripts of tool did not run.*installScripts.*\nThe baseline is then too low.*"symbols\/mine > errors"/s,
  )
  app.write({ 'release.recall.js': suite("tracks: { symbols: symbols() }, waive: { 'symbols/mine > errors': 'mended' }") })
  expect((await app.vitest()).exitCode).toBe(0)
  const notes = app.read('reports/recall.release-notes.md')
  expect(notes).toMatch(/symbols\/mine had 1 error on the previous arm, so no gain is claimed for it.*installScripts/)
  expect(notes).not.toMatch(/Improved|→|What moved/)
})

/** A registry on this machine that has `old.tgz` as tool@1.0.0. Returns the environment that points npm at it. */
async function registryWith(app) {
  const server = createServer((request, response) => {
    if (request.url.endsWith('.tgz')) return response.end(readFileSync(join(app.root, 'old.tgz')))
    const dist = { tarball: `http://${request.headers.host}/tool/-/tool-1.0.0.tgz` }
    const versions = { '1.0.0': { name: 'tool', version: '1.0.0', dist } }
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify({ name: 'tool', 'dist-tags': { latest: '1.0.0' }, versions }))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close())
  const registry = `http://127.0.0.1:${server.address().port}/`
  return {
    NPM_CONFIG_REGISTRY: undefined,
    npm_config_registry: registry,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: join(app.root, '.npm'),
  }
}
