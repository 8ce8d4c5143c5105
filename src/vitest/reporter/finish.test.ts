// The end of a run, on results that are made by hand: no Vitest is started.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { measured, misses } from '../../../test/support/measurements.js'
import { carry, carryDrift } from '../carried.js'
import { resolveSettings } from '../options.js'
import { finishRun } from './finish.js'

const lib = (missed, rest) => measured({ lib: { of: 200, missed } }, rest)

/** Ends a run of one file whose suites have these measurements. A suite with `ran: false` was skipped. */
function finish(root, measurements, { update = false, ran = true, shard, identity: more, drift, ...options } = {}) {
  const tests = measurements.map((measurement) => {
    const { suite, population } = measurement
    const meta = {
      recall: { suite, ordinal: 0, track: 'extraction', populations: [population], rivals: [], population, ...more },
    }
    if (ran) carry(meta, { measurements: [measurement], inputs: [], corpusFolders: [] }, root)
    carryDrift(meta, drift)
    return { meta: () => meta, result: () => ({ state: 'passed' }) }
  })
  const file = join(root, 'a.recall.js').replaceAll('\\', '/')
  const project = { name: '', config: { root }, globTestFiles: async () => ({ testFiles: [file] }) }
  const module = {
    moduleId: '/another/checkout/a.recall.js',
    relativeModuleId: 'a.recall.js',
    project,
    children: { allTests: () => tests },
    errors: () => [],
    state: () => 'passed',
  }
  const vitest = {
    version: '4',
    config: { shard },
    snapshot: { options: { updateSnapshot: update ? 'all' : 'new' } },
    getGlobalTestNamePattern: () => undefined,
  }
  const settings = { ...resolveSettings({}, root), cacheDir: join(root, 'cache'), requireReference: false, ...options }
  return finishRun({ vitest, settings, projects: [project], specifications: [], modules: [module], reason: 'passed' }, false)
}

const read = (root, path) => readFileSync(join(root, path), 'utf8')

test('-u writes the report that the next run gives, raises floors, and leaves them alone below one', async () => {
  const root = folderWith()
  await finish(root, [lib(misses(20))], { update: true })
  const report = read(root, 'reports/recall.json')
  expect(await finish(root, [lib(misses(20))], { requireReference: true })).toMatchObject({ failures: [], warnings: [] })
  expect(read(root, 'reports/recall.json')).toBe(report)

  expect((await finish(root, [lib(misses(10))], { update: true })).notes).toContain('  mine > recall.method: 89% → 94%')
  const files = () => ['json', 'ledger'].map((type) => read(root, `floors/python.${type}`))
  const raised = files()
  const { failures } = await finish(root, [lib(misses(20))], { update: true })
  expect(failures[0]).toContain(
    '90.0% (180/200) is below the floor of 94%, recorded at 190/200 on cpython 3.11.7.\n10 methods lost:',
  )
  expect(files()).toEqual(raised)
})

test("with ledger: 'report', a loss is listed and does not fail", async () => {
  const [root, identity] = [folderWith(), { ledger: 'report' }]
  await finish(root, [lib(misses(20))], { update: true, identity })
  const { failures, notes, report } = await finish(root, [lib([...misses(19), 'other'])], { identity })
  expect([failures, report.regressions.items]).toMatchObject([[], [{ lost: [{ name: 'other' }] }]])
  expect(notes[0]).toContain('python > mine has mended 1 finding that the ledger lists.')
})

test("the ledger is not read again where the suite's tests have judged it", async () => {
  const root = folderWith()
  await finish(root, [lib(misses(20))], { update: true })
  writeFileSync(join(root, 'floors/python.ledger'), 'unreadable')
  const now = lib(misses(21))
  const drift = { lost: now.findings.slice(20), unheld: [], fromUpgrade: [], inEditedFiles: [], inAddedFiles: [], gained: [] }
  expect((await finish(root, [now], { drift })).report.regressions.items).toMatchObject([{ lost: [{ name: 'm20' }] }])
  expect((await finish(root, [now])).failures).toEqual([expect.stringContaining('floors/python.ledger:1: expected')])
})

test('a first -u on a corpus that the reference mostly rejects fails, and writes no floors', async () => {
  const root = folderWith()
  const rejected = misses(3, 'file').map((file) => ({ source: 'lib', file, reason: 'syntax error' }))
  const { failures } = await finish(root, [lib([], { rejected })], { update: true })
  expect([failures, existsSync(join(root, 'floors'))]).toEqual([[expect.stringContaining('rejects 3 of 8 files')], false])
})

test('a shard answers for the floors of its own suites, and writes none', async () => {
  const [root, shard] = [folderWith(), { index: 1, count: 2 }]
  expect((await finish(root, [lib([])], { update: true, shard })).notes[0]).toContain('never written from a shard')
  await finish(root, [lib([]), lib([], { suite: 'other' })], { update: true })
  const { failures } = await finish(root, [lib([])], { ran: false, shard, requireReference: true })
  expect(failures).toEqual([expect.stringContaining('python > mine has floors, but none of its tests ran')])
})

test('a population that becomes a rival leaves its floors unheld, which is a gap', async () => {
  const root = folderWith()
  await finish(root, [lib([])], { update: true })
  const { failures } = await finish(root, [lib(misses(90), { rival: true })], {
    identity: { populations: [], rivals: ['mine'] },
    requireReference: true,
  })
  expect(failures).toEqual([expect.stringContaining('has floors for the population mine, which the suite does not have')])
})

function onGithub(root, variables = {}) {
  const all = {
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: join(root, 'summary.md'),
    GITHUB_EVENT_NAME: 'push',
    GITHUB_BASE_REF: '',
  }
  for (const [name, value] of Object.entries({ ...all, ...variables })) vi.stubEnv(name, value)
  onTestFinished(() => vi.unstubAllEnvs())
}

test.for(['merged', 'at its head'])(
  'the summary of a pull request that is checked out %s shows the gain it recorded',
  async (how, { skip }) => {
    const root = folderWith()
    const git = (...args) =>
      execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: root })
    await git('init', '--quiet').catch(() => skip('git is not on PATH'))
    for (const missed of [misses(60), misses(2)]) {
      await finish(root, [lib(missed)], { update: true })
      await git('add', 'floors')
      await git('commit', '--quiet', '-m', 'Record')
    }
    await git('update-ref', 'refs/remotes/origin/trunk', 'HEAD^')
    const sha = how === 'merged' ? (await git('rev-parse', 'HEAD')).stdout : 'other'
    onGithub(root, { GITHUB_EVENT_NAME: 'pull_request', GITHUB_BASE_REF: 'trunk', GITHUB_SHA: sha })
    await finish(root, [lib(misses(2))])
    expect(read(root, 'summary.md')).toContain(`Against trunk

| metric | base | branch | change |
| --- | --: | --: | --: |
| python > mine > recall.method | 70.0% (140/200) | 99.0% (198/200) | \\+29.0 points (+58) |

<details><summary>python &#62; mine: 58 methods gained`)
  },
)

test('a summary is short however much was lost, and says when it cannot read the base', async () => {
  const root = folderWith()
  const suites = (missed) => misses(40, 'suite').map((suite) => lib(missed, { suite }))
  await finish(root, suites([]), { update: true })
  onGithub(root, { GITHUB_EVENT_NAME: 'merge_group' })
  await finish(root, suites(misses(150)))
  const summary = read(root, 'summary.md')
  expect(summary).toMatch(
    /^## Recall: failed\n\nAgainst the recorded floors\n.*… and 10 more figures.*150 methods lost.*base cannot be read/s,
  )
  expect(summary.replace(/<details>.*?<\/details>/gs, 'folded').split('\n').length).toBeLessThan(250)
})
