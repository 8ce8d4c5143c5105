// Upgrades each release's own suites and floors, unedited, to the build in dist/. They must catch a loss before and after
// the one upgrade step, which `check --base` must pass, and need no other. By default it takes one suite of each track
// whose scoring has changed; with --all, every suite of the default profile. It needs the releases in the clone, and a build.
import assert from 'node:assert/strict'
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { extract } from 'tar'

const RELEASES = ['f853267', '43881a9']
const LOST_CLASS = 'DependencyGraphNode'
const root = fileURLToPath(new URL('..', import.meta.url))
const files = process.argv.includes('--all') ? 'suites/*.recall.ts' : 'suites/{python,graph}.recall.ts'

const outcomes = await Promise.allSettled(RELEASES.map(upgrade))
outcomes.forEach(({ reason }, index) => {
  console.log(`${RELEASES[index]}: ${reason ? reason.message : 'upgraded in one step, and caught the loss before and after'}`)
})
process.exitCode = outcomes.some(({ reason }) => reason) ? 1 : 0

async function upgrade(release) {
  const project = mkdtempSync(join(tmpdir(), 'recall-released-'))
  try {
    await checkOut(release, project)
    await catchLoss(project, 'before the upgrade step')
    await pass(project, 'accept', '--reason', 'upgrade')
    await pass(project, 'check', '--base', 'HEAD')
    await pass(project, 'run')
    await catchLoss(project, 'after the upgrade step')
  } finally {
    rmSync(project, { recursive: true, force: true })
  }
}

async function checkOut(release, project) {
  const archive = join(project, 'released.tar')
  await execa('git', ['archive', '--output', archive, release, 'suites', 'floors', 'fixtures'], { cwd: root })
  await extract({ file: archive, cwd: project })
  const git = (...args) => execa('git', ['-c', 'user.name=ci', '-c', 'user.email=ci@example.invalid', ...args], { cwd: project })
  await git('init', '--quiet')
  await git('add', 'floors')
  await git('commit', '--quiet', '--no-gpg-sign', '-m', 'The released floors')
  // One suite imports a module of ours by its path, in dist/ or in build/.
  for (const folder of ['dist', 'build']) cpSync(join(root, 'build'), join(project, folder), { recursive: true })
  // With the package around them, the suites' imports of vitest-recall find the new build.
  for (const path of ['package.json', 'dist', 'src']) cpSync(join(root, path), join(project, path), { recursive: true })
  symlinkSync(join(root, 'node_modules'), join(project, 'node_modules'), 'junction')
  const plugin = `recall({ include: ${JSON.stringify(files)} })`
  writeFileSync(
    join(project, 'vitest.config.js'),
    `import { recall } from 'vitest-recall/plugin'\nexport default { plugins: [${plugin}], test: { include: [] } }\n`,
  )
}

/** Makes the Python suite's tool blind to one class, for one run. */
async function catchLoss(project, when) {
  const path = join(project, 'suites/sigmap/python.ts')
  const sound = readFileSync(path, 'utf8')
  const blind = `export const readPython = (lines: string[]) => readAll(lines).filter(({ name }) => name !== '${LOST_CLASS}')\n`
  writeFileSync(path, sound.replace('export function readPython', 'function readAll') + blind)
  const { exitCode, all } = await recall(project, 'run', 'suites/python.recall.ts', '-t', 'extractor')
  writeFileSync(path, sound)
  const isNamed = new RegExp(`class(es)? lost.*:\\n(  .*\\n)*  \\S+  ${LOST_CLASS}\\b`).test(all)
  assert(exitCode === 1 && isNamed, `the loss of ${LOST_CLASS} was not caught ${when}:\n${all}`)
}

async function pass(project, ...args) {
  const { exitCode, all } = await recall(project, ...args)
  assert(exitCode === 0, `vitest-recall ${args.join(' ')} failed:\n${all}`)
  // A suite that is unmeasured, or has lost its floors, would pass on nothing.
  assert(!/unmeasured|not enforced/i.test(args[0] === 'run' ? all : ''), `a suite was not held:\n${all}`)
}

function recall(project, ...args) {
  // Off, since the floors of the suites that are left out would fail the run.
  const env = { RECALL_REQUIRE_REFERENCE: '0', NO_COLOR: '1', GITHUB_ACTIONS: undefined }
  return execa(process.execPath, ['dist/cli/bin.js', ...args], { cwd: project, env, all: true, reject: false })
}
