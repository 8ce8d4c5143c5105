import { cpSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, join, posix } from 'node:path'
import { expect, test, vi } from 'vitest'
import { npm } from '../src/corpus/npm.js'
import { writeArchive } from './support/archive.js'
import { projectRoot, testContext } from './support/context.js'
import { examples } from './support/docs.js'
import { project } from './support/project.js'
import { define, encodeIndex, figures, use } from './support/scip.js'
import { findRustAnalyzer } from './support/servers.js'

// Each snippet is run from its page's own text, in fixtures/doc-project, which stands for the reader's project and tool.

const NOT_RUN = [
  { page: 'docs/matching.md', holding: '', because: 'they are sources to be scored, and documented.test.ts scores them' },
  { page: 'docs/languages.md', holding: '// counted', because: 'it is a source to be scored, and no part of a suite' },
]

// What a snippet is there to show, where any score above zero would not prove it. Counted in the files of the fixture.
const FIGURES = {
  withArrows: { 'recall.function': '3/3' },
  skip: { 'recall.function': '1/1' },
  withFlags: { 'recall.function': '1/3' },
  conventions: { 'recall.method': '1/1' },
  listings: { parameters: '2/2', visibility: '2/2' },
}

const isExempt = ({ page, code }, exemption) => page === exemption.page && code.includes(exemption.holding)
const all = examples(['ts', 'typescript', 'mts', 'js', 'javascript', 'mjs']).map((each) => ({
  ...each,
  id: `${posix.basename(each.page, '.md').toLowerCase()}-${each.line}`,
}))
const snippets = all.filter((each) => !NOT_RUN.some((exemption) => isExempt(each, exemption)))
const configs = snippets.filter(({ code }) => code.includes('defineConfig('))
const [extractor, mend] = snippets.filter(({ page, code }) => page === 'docs/tutorial.md' && code.startsWith('const HEADER'))
const suites = snippets.filter((each) => ![...configs, extractor, mend].includes(each))
const tutorial = suites.find(({ page }) => page === 'docs/tutorial.md')
const mended = { ...tutorial, id: 'mended', code: tutorial.code.replace('/extract.js', '/mended.js') }

// A run reports any other missing tool as unmeasured. For this one, rustup has a program that only fails.
const noRustAnalyzer = await findRustAnalyzer().then(
  () => undefined,
  ({ message }) => message,
)
const lackedBy = ({ code }) => code.includes('rust-analyzer') && noRustAnalyzer

/** The page whose config runs a page's suites. Each config is one launch of Vitest. */
const configFor = (page) => ({ 'docs/release.md': page, 'docs/signatures.md': 'docs/ci.md' })[page] ?? 'docs/api.md'
const suitesUnder = (config) => [...suites, mended].filter((each) => configFor(each.page) === config.page && !lackedBy(each))

const fixture = join(projectRoot, 'fixtures/doc-project')
const modules = join(projectRoot, 'node_modules')
const runs = new Map()

// The first test that needs a launch waits for all of it.
vi.setConfig({ testTimeout: 600_000 })

test.for(NOT_RUN)('$page has snippets that are not run: $because', (exemption) => {
  expect(all.some((each) => isExempt(each, exemption))).toBe(true)
})

test.for(configs)('the config at $page:$line runs its suites', async (config) => {
  expect(configs.filter(({ page }) => page === config.page)).toHaveLength(1)
  expect(suitesUnder(config).length, 'suites that configFor() gives it').toBeGreaterThan(0)
  const { report, failed, output } = await runUnder(config.page)
  expect(report, output).toBeDefined()
  // Two equal arms are now and then called slower.
  expect(failed.filter((name) => !name.endsWith('startup'))).toEqual([])
})

test.for(suites)('the snippet at $page:$line measures something', async (snippet, { skip }) => {
  if (lackedBy(snippet)) skip(noRustAnalyzer)
  const { measurements, unmeasured } = await resultOf(snippet)
  expect(measurements.length + unmeasured.length, 'Make it a suite, or export what it makes.').toBeGreaterThan(0)
  for (const { suite, population, metrics } of measurements.filter(({ population }) => population !== 'package')) {
    const scored = Object.entries(metrics).filter(([id, { count, of }]) => count > 0 && of > 0 && !/^(files|sbom-)/.test(id))
    expect(scored.length, `the ratios above zero of ${suite} > ${population}`).toBeGreaterThan(0)
    const [, shown] = Object.entries(FIGURES).find(([name]) => suite === `${snippet.id}-${name.toLowerCase()}`) ?? []
    expect(figures({ metrics }), `${suite} > ${population}`).toMatchObject({ errors: 0, ...shown })
  }
  if (unmeasured.length > 0) skip(unmeasured.map(({ reason }) => reason).join('; '))
})

test("the tutorial's extractor scores what the page says, and its mend finds the rest", async ({ skip }) => {
  const [before, after] = await Promise.all([tutorial, mended].map(resultOf))
  if (before.unmeasured.length > 0) skip(before.unmeasured[0].reason)
  const page = readFileSync(join(projectRoot, tutorial.page), 'utf8')
  const rowOf = ({ measurements: [first] }, family) =>
    ['class', 'function', 'method'].map((kind) => figures(first)[`${family}.${kind}`])
  const printed = (family) => new RegExp(`${family} +\\d.*`).exec(page)[0].match(/\d+\/\d+/g)
  for (const family of ['recall', 'precision']) expect(rowOf(before, family)).toEqual(printed(family))
  expect(rowOf(after, 'recall')).toEqual(printed('recall').map((figure) => figure.replace(/\d+\/(\d+)/, '$1/$1')))
})

function runUnder(page) {
  if (!runs.has(page)) runs.set(page, launch(configs.find((config) => config.page === page)))
  return runs.get(page)
}

async function resultOf({ page, id }) {
  const { report } = await runUnder(configFor(page))
  expect(report, `The test of the config in ${configFor(page)} says why there is no report.`).toBeDefined()
  const isOwn = ({ suite }) => suite?.startsWith(`${id}-`)
  return { measurements: report.measurements.filter(isOwn), unmeasured: report.unmeasured.filter(isOwn) }
}

async function launch(config) {
  const app = project({ 'vitest.config.js': config.code })
  cpSync(fixture, app.root, { recursive: true })
  const isRelease = config.page === 'docs/release.md'
  const given = isRelease ? await withTwoReleases(app) : await withReadersFiles(app)
  for (const snippet of suitesUnder(config)) app.write(filesOf(snippet, isRelease ? 'release' : snippet.id, given.commit))
  const { all: output } = await app
    .start(
      [
        app.bin('vitest/vitest.mjs'),
        'run',
        '--no-isolate',
        '--maxWorkers=1',
        '--reporter=dot',
        '--reporter=json',
        '--outputFile=tests.json',
      ],
      {
        PATH: [join(fixture, 'bin'), join(modules, '.bin'), process.env.PATH].join(delimiter),
        NODE_PATH: modules,
        RECALL_CACHE_DIR: testContext().cacheDir,
        // Or rust-analyzer takes seconds to read the standard library.
        RUST_SRC_PATH: '',
        ...given.env,
      },
      { timeout: 500_000 },
    )
    .finally(given.close)
  const tests = app.has('tests.json') ? app.json('tests.json').testResults.flatMap((file) => file.assertionResults) : []
  const failed = tests.filter(({ status }) => status === 'failed').map(({ fullName }) => fullName)
  return { output, failed, report: app.has('reports/recall.json') ? app.json('reports/recall.json') : undefined }
}

/** Only two things change: titles, which pages share, and the commit of a `git()`, since a local repository stands in. */
function filesOf({ page, id, code }, name, commit) {
  const text = code.replace(/\b((?:describe|measure)\(\s*')/, `$1${id} `).replace(/(?<=commit: ')\w{40}/g, commit)
  if (text.includes(`'${id} `)) return { [`suites/${name}.recall.ts`]: text }
  const framed = `import { frame } from '../frames.js'
import * as snippet from './${id}.js'
frame('${posix.basename(page, '.md')}', '${id}', snippet)`
  return { [`suites/${id}.ts`]: text, [`suites/${id}.recall.ts`]: framed }
}

async function withReadersFiles(app) {
  const [script] = examples(['python']).filter(({ page }) => page === 'docs/adapters.md')
  const cart = [
    define('`cart.ts`/price().', 0, 16, 21),
    define('`cart.ts`/total().', 4, 16, 21),
    use('`cart.ts`/price().', 5, 9, 14),
  ]
  const grammar = join(await npm('tree-sitter-python@0.25.0').locate(testContext()), 'tree-sitter-python.wasm')
  app.write({
    'src/extract.ts': `${extractor.code}\nexport default ({ source }: { source: string }) => extract(source)\n`,
    'src/mended.ts': extractor.code.replace(/.*\n/, () => mend.code),
    'suites/mine.ts': readFileSync(join(projectRoot, 'fixtures/doc-modules/mine.ts')),
    'tools/extract.py': script.code,
    'tree-sitter-mine.wasm': readFileSync(grammar),
    'index.scip': encodeIndex([{ relativePath: 'lib/cart.ts', occurrences: cart }]),
    'flask/src/flask/app.py': 'class Flask:\n    pass\n',
  })
  const flask = join(app.root, 'flask')
  // With fixed dates the commit is always the same, and is cached once.
  const date = '2020-01-01T00:00:00Z'
  const git = (...args) =>
    app.startProgram(
      'git',
      ['-C', flask, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args],
      { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      { reject: true },
    )
  await git('init')
  await git('add', '.')
  await git('commit', '--message=Start')
  const env = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.${flask}.insteadOf`,
    GIT_CONFIG_VALUE_0: 'https://github.com/pallets/flask',
  }
  return { env, commit: (await git('rev-parse', 'HEAD')).stdout }
}

/** `next.tgz`, and `my-tool@latest` in a registry on this machine. */
async function withTwoReleases(app) {
  const sbom = { bomFormat: 'CycloneDX', specVersion: '1.5', components: [{ name: 'lodash', purl: 'pkg:npm/lodash@4.17.21' }] }
  const pack = (file, version) =>
    writeArchive(
      app.root,
      file,
      { name: 'my-tool', version, bin: 'cli.sh' },
      { 'cli.sh': `#!/bin/sh\necho '${JSON.stringify(sbom)}'\n` },
    )
  const previous = pack('previous.tgz', '1.0.0')
  pack('next.tgz', '1.1.0')
  const server = createServer(({ url, headers }, response) => {
    if (url.endsWith('.tgz')) return response.end(readFileSync(previous))
    const latest = { name: 'my-tool', version: '1.0.0', dist: { tarball: `http://${headers.host}/my-tool.tgz` } }
    response.end(JSON.stringify({ name: 'my-tool', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': latest } }))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const env = {
    NPM_CONFIG_REGISTRY: undefined,
    npm_config_registry: `http://127.0.0.1:${server.address().port}/`,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: join(app.root, '.npm'),
  }
  return { env, close: () => server.close() }
}
