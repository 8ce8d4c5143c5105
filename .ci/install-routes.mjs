// Installs the package outside the checkout by each route that a user has, and runs its main job there and in a clone.
//   node .ci/install-routes.mjs [npm, pnpm or yarn] [tarball or git]
// With no words it tries every route. The git routes install HEAD, so they do not see uncommitted work.
import assert from 'node:assert/strict'
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { parse } from 'yaml'

const checkout = fileURLToPath(new URL('..', import.meta.url))
const { devDependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'))

const MANAGERS = {
  npm: { add: ['install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund'], exec: ['exec', '--no', '--'] },
  // Without hoisting, a package can load only what it declares.
  pnpm: { add: ['add', '--save-dev', '--prefer-offline', '--config.hoist=false'], exec: ['exec'] },
  // Plug'n'Play, which has no node_modules.
  yarn: { add: ['add', '--dev'], exec: ['run'] },
}

// Three of the four methods, one of the two keys.
const FILES = {
  'lib/shop.rb': 'class Shop\n  def open; end\n  def close; end\n  def sell; end\n  def self.build; end\nend\n',
  'settings/app.toml': 'name = "shop"\n"quoted key" = 1\n',
  'src/pattern.ts': 'export const METHOD: RegExp = /def (\\w+);/g\n',
  // The import has no extension, so only Vite can load this module.
  'src/extract.ts': `import { METHOD } from './pattern'
export default ({ source }: { source: string }) => [...source.matchAll(METHOD)].map(([, name]) => ({ name, kind: 'method', owner: 'Shop' }))
`,
  'suites/own.recall.ts': `import { describe } from 'vitest'
import { dir, extraction, perFile } from 'vitest-recall'
import { ruby, toml } from 'vitest-recall/references'

const threaded = perFile(new URL('../src/extract.ts', import.meta.url))
describe('prism', extraction({ reference: ruby({ embedded: true }), corpus: dir('lib'), populations: { threaded } }))
describe('peer', extraction({ reference: toml(), corpus: dir('settings'), populations: { keys: perFile(() => [{ name: 'name', kind: 'key' }]) } }))
`,
}

const words = process.argv.slice(2)
const routes = Object.keys(MANAGERS)
  .flatMap((manager) => ['tarball', 'git'].map((origin) => [manager, origin]))
  // Yarn takes git dependencies only from a server.
  .filter(([manager, origin]) => manager !== 'yarn' || origin === 'tarball')
  .filter((route) => words.every((word) => route.includes(word)))
if (routes.length === 0) {
  console.error('Usage: node .ci/install-routes.mjs [npm, pnpm or yarn] [tarball or git]')
  process.exit(2)
}

// NODE_PATH could supply a package that the install lacks.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_PATH$|RECALL_|GITHUB_)/.test(name)))
const runner = (cwd) => execa({ cwd, env: { ...env, NO_COLOR: '1' }, extendEnv: false, stdin: 'ignore', timeout: 900_000 })

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'recall-routes-')))
try {
  const specs = await origins()
  // The managers work side by side. The routes of one take turns, since they share its cache.
  await Promise.all(
    Object.keys(MANAGERS).map(async (manager) => {
      for (const [, origin] of routes.filter(([each]) => each === manager)) await report(manager, origin, specs[origin])
    }),
  )
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}

async function report(manager, origin, spec) {
  const started = performance.now()
  try {
    await tryRoute(manager, spec, join(folder, `${manager} ${origin} é`))
    console.log(`ok      ${manager} from ${origin} (${Math.round((performance.now() - started) / 1000)} s)`)
  } catch (error) {
    console.log(`FAILED  ${manager} from ${origin}\n${error.message}\n`)
    process.exitCode = 1
  }
}

async function origins() {
  const run = runner(checkout)
  // It packs the present dist/, since `prepare` would delete that under whatever else is using it.
  const packed = await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder])
  // A repository of its own, since the checkout may be shallow or on no branch.
  const repository = join(folder, 'repository')
  const git = (...args) => run('git', ['-C', repository, ...args])
  mkdirSync(repository)
  await git('init', '--quiet')
  await git('fetch', '--quiet', '--update-shallow', checkout, 'HEAD')
  await git('checkout', '--quiet', '-B', 'main', 'FETCH_HEAD')
  const { stdout: commit } = await git('rev-parse', 'HEAD')
  return { tarball: join(folder, packed.stdout.split('\n').at(-1)), git: `git+${pathToFileURL(repository)}#${commit}` }
}

async function tryRoute(manager, spec, root) {
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  const run = runner(root)
  const add = (...specs) => run(manager, [...MANAGERS[manager].add, ...specs])
  const exec = (args, options = {}) => run(options)(manager, [...MANAGERS[manager].exec, ...args])
  write('package.json', '{ "private": true, "type": "module" }')
  // pnpm builds a git dependency only if the project allows that very commit.
  if (manager === 'pnpm' && spec.startsWith('git+'))
    write('pnpm-workspace.yaml', `onlyBuiltDependencies: ["vitest-recall@${spec}"]\n`)
  if (manager === 'yarn') {
    const { stdout: registry } = await run('npm', ['config', 'get', 'registry'])
    const settings = {
      npmRegistryServer: registry,
      unsafeHttpWhitelist: [new URL(registry).hostname],
      enableTelemetry: false,
      enableImmutableInstalls: false,
      npmMinimalAgeGate: 0,
    }
    write('.yarnrc.yml', JSON.stringify(settings))
    write('yarn.lock', '')
  }
  for (const [path, text] of Object.entries(FILES)) write(path, text)

  const isTarball = spec.endsWith('.tgz')
  if (isTarball) copyFileSync(spec, join(root, basename(spec)))
  await add(`vitest-recall@${isTarball ? `./${basename(spec)}` : spec}`, `vitest@${devDependencies.vitest}`)
  await exec(['vitest-recall', 'init', 'ruby', '--corpus', 'lib'])
  const doctor = await exec(['vitest-recall', 'doctor', 'toml'], { reject: false })
  assert.match(doctor.stdout + doctor.stderr, /toml-eslint-parser is not installed/)

  await add(`toml-eslint-parser@${devDependencies['toml-eslint-parser']}`)
  await exec(['vitest-recall', 'run', '-u'])
  const { measurements } = JSON.parse(readFileSync(join(root, 'reports/recall.json'), 'utf8'))
  const scores = measurements.map(({ suite, metrics }) => {
    const { count, of } = metrics['recall.method'] ?? metrics['recall.key']
    return `${suite} ${count}/${of}`
  })
  assert.deepEqual(scores, ['peer 1/2', 'prism 3/4', 'ruby 3/4'])
  assert.match(readFileSync(join(root, 'reports/recall.html'), 'utf8'), /75\.0%/)

  if (isTarball) {
    write('.gitignore', 'node_modules\nreports\n.yarn\n.pnp.*\n')
    await run('git', ['init', '--quiet'])
    await exec(['vitest-recall', 'init', '--workflow'])
    await tryClone(root)
  }

  write('src/pattern.ts', 'export const METHOD: RegExp = /def (open);/g\n')
  const worse = await exec(['vitest-recall', 'run'], { reject: false })
  assert.match(worse.stdout + worse.stderr, /25\.0% \(1\/4\) is below the floor of 74%/)
  assert.equal(worse.exitCode, 1)
}

// Runs the commands of the workflow that `init` wrote, as for a pull request, in a clone with nothing beside it.
async function tryClone(root) {
  const git = (...args) => runner(root)('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args])
  const clone = join(`${root} elsewhere`, 'clone')
  await git('add', '--all')
  await git('commit', '--quiet', '--message', 'Hold the floors')
  await git('commit', '--quiet', '--allow-empty', '--message', 'Change nothing')
  await git('clone', '--quiet', root, clone)
  const { steps } = parse(readFileSync(join(clone, '.github/workflows/recall.yml'), 'utf8')).jobs.recall
  // What sets up the machine itself is left out: .ci/toolchains has done that.
  for (const { run } of steps.filter((step) => step.run && !/^(corepack|sudo) /.test(step.run)))
    await runner(clone)({ env: { ...env, CI: 'true', BASE: 'HEAD^1' } })('bash', ['-e', '-c', run])
  assert.match(readFileSync(join(clone, 'reports/recall.html'), 'utf8'), /75\.0%/)
}
