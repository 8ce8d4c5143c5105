import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, scoreOf, testContext, writeTree } from '../../../test/support/context.js'
import { indexer } from '../../../test/support/indexer.js'
import { dir } from '../../corpus/dir.js'
import { git } from '../../corpus/git.js'
import { findingKey } from '../../model/finding.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { updatesTrack } from './track.js'
import { editTraps } from './traps/source.js'

// Only lib.ts defines a name that another file uses, so it is the first to be edited.
const LIB = 'export function helper() {\n  return 1\n}\n\nexport function greet() {\n  return helper()\n}\n'
const APP = "import { greet } from './lib'\n\nexport function run() {\n  return greet()\n}\n"
const FILES = { 'src/lib.ts': LIB, 'src/app.ts': APP, 'README.md': 'A class Notes\n' }

const traps = editTraps({ languages: ['typescript'] })
const track = (tool, { timeout, files = FILES, ...options } = {}) =>
  updatesTrack({
    corpus: options.corpus ?? dir(folderWith(files), { name: 'lib' }),
    steps: 1,
    populations: { tool: perRepo(tool, { timeout }) },
    ...options,
  })
const score = (tool, options, context) => scoreOf(track(tool, options), 'tool', context)

/** Each edit that counts, as "converged/steps". */
const figures = ({ metrics }) =>
  Object.fromEntries(
    Object.entries(metrics).flatMap(([id, { count, of }]) => (of ? [[id.replace('converged.', ''), `${count}/${of}`]] : [])),
  )
const listed = ({ findings }) => findings.map(({ what, file, name }) => `${what}: ${file} ${name}`)
const gitIn = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd,
    encoding: 'utf8',
  }).trim()

const SOUND = { shift: '1/1', delete: '1/1', restore: '1/1', add: '1/1', move: '1/1', undo: '2/2', 'same-mtime': '1/1' }

test('a sound indexer converges on every edit, committed or not, with each tree built once in a new folder', async () => {
  const folder = folderWith(FILES)
  const [builds, statuses] = [[], []]
  const watched = (repo) => {
    builds.push(repo.root)
    const { update, read } = indexer()(repo)
    return {
      read,
      update(changed) {
        statuses.push(`${changed}: ${gitIn(repo.root, 'status', '--porcelain').replace(/\s+/g, ' ')}`)
        update()
      },
    }
  }
  const suite = track(watched, { corpus: dir(folder, { name: 'lib' }), steps: 2 })
  const result = await scoreOf(suite)

  measurementSchema.parse({ suite: 's', population: 'tool', track: 'updates', ...result })
  expect(Object.keys(result.metrics)).toEqual(suite.populations[0].metrics)
  expect(figures(result)).toEqual({ ...Object.fromEntries(Object.keys(SOUND).map((edit) => [edit, '2/2'])), undo: '4/4' })
  expect(result).toMatchObject({ findings: [], metrics: { unstable: { count: 0 }, 'time.update': { unit: 'ms' } } })
  // The source twice, and for each file: cut, deleted, shifted, renamed and moved.
  expect(new Set(builds).size).toBe(2 + 2 * 5)
  expect(builds.filter(existsSync)).toEqual([])
  expect(statuses).toEqual([
    ...['M src/lib.ts', '', 'D src/lib.ts', '', '?? src/lib.ts', '?? src/lib.ts', 'M src/lib.ts'].map(
      (status) => `src/lib.ts: ${status}`,
    ),
    'src/lib.ts,src/moved_lib.ts: D src/lib.ts ?? src/moved_lib.ts',
    ...Array(7).fill('src/app.ts: '),
    'src/app.ts,src/moved/app.ts: ',
  ])
  expect([readdirSync(folder).sort(), readFileSync(join(folder, 'src/lib.ts'), 'utf8')]).toEqual([['README.md', 'src'], LIB])
})

describe('one planted flaw fails its own edits and no others', () => {
  test('keeps a deleted file', async () => {
    const result = await score(indexer('keeps a deleted file'))
    expect(figures(result)).toEqual({ ...SOUND, delete: '0/1', move: '0/1' })
    expect(listed(result).filter((each) => each.includes('deleting'))).toEqual([
      'stale call: src/app.ts run -> greet in src/lib.ts after deleting src/lib.ts, uncommitted',
      'stale call: src/lib.ts greet -> helper after deleting src/lib.ts, uncommitted',
      'stale definition: src/lib.ts greet after deleting src/lib.ts, uncommitted',
      'stale definition: src/lib.ts helper after deleting src/lib.ts, uncommitted',
    ])
    expect(result.findings[0]).toMatchObject({ metric: 'converged.delete', line: 3, text: 'export function run() {' })
  })

  test('trusts the mtime, also in files saved with a BOM and CRLF in a folder with spaces', async () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
    const result = await score(indexer('trusts the mtime'), {
      files: { '地図 a/lib.ts': saved(LIB), '地図 a/app.ts': saved(APP) },
    })
    expect(figures(result)).toEqual({ ...SOUND, 'same-mtime': '0/1' })
    expect(listed(result).filter((each) => each.includes('definition'))).toEqual([
      'stale definition: 地図 a/lib.ts greet after renaming greet in 地図 a/lib.ts, uncommitted',
      'missing definition: 地図 a/lib.ts greeu after renaming greet in 地図 a/lib.ts, uncommitted',
    ])
  })

  test('duplicates edges, and more steps leave the keys of its findings as they are', async () => {
    const [few, more] = [await score(indexer('duplicates edges')), await score(indexer('duplicates edges'), { steps: 2 })]
    expect(figures(few)).toEqual({ ...SOUND, shift: '0/1', 'same-mtime': '0/1' })
    expect(listed(few)[0]).toBe('duplicate call: src/lib.ts greet -> helper after shifting src/lib.ts, uncommitted')
    expect(more.findings.length).toBeGreaterThan(few.findings.length)
    expect(more.findings.slice(0, few.findings.length).map(findingKey)).toEqual(few.findings.map(findingKey))
  })

  test('does not resolve dependants again: every trap but the one that leaves the call alone', async () => {
    const [sound, flawed] = [
      await score(indexer(), { corpus: traps }),
      await score(indexer('does not resolve dependants again'), { corpus: traps }),
    ]
    const all = { barrel: '2/2', alias: '2/2', swap: '2/2', base: '2/2', 'new-export': '2/2', namesake: '2/2' }
    expect(figures(sound)).toEqual(all)
    expect(figures(flawed)).toEqual({ ...Object.fromEntries(Object.keys(all).map((edit) => [edit, '0/2'])), namesake: '2/2' })
    const call = 'typescript/barrel/app.ts runBarrelTypescript -> greetBarrelTypescript in typescript/barrel'
    expect(listed(flawed).slice(0, 2)).toEqual([
      `stale call: ${call}/first.ts after the barrel edit, uncommitted`,
      `missing call: ${call}/second.ts after the barrel edit, uncommitted`,
    ])
    expect(flawed.answers).not.toEqual(sound.answers)
  })

  test('depends on the order of files: it is unstable, and its updates are not blamed', async () => {
    const files = { ...FILES, 'src/other.ts': 'export function helper() {\n  return 2\n}\n' }
    const result = await score(indexer('depends on the order of files'), { files, seed: 1 })
    expect(listed(result)).toEqual(
      expect.arrayContaining([
        'unstable call: src/lib.ts greet -> helper',
        'unstable call: src/lib.ts greet -> helper in src/other.ts',
      ]),
    )
    expect(result.metrics.unstable.count).toBe(result.findings.length)
    expect(figures(result)).toEqual(SOUND)
  })

  test('lists other names in every build: with all its facts left out, it passes no step', async () => {
    let builds = 0
    const result = await score(() => {
      const definitions = [{ file: 'src/lib.ts', name: `greet${builds++}` }]
      return { update() {}, read: () => ({ definitions }) }
    })
    expect(Object.values(figures(result)).filter((figure) => !figure.startsWith('0/'))).toEqual([])
    expect(result.metrics.unstable.count).toBeGreaterThan(1)
  })

  test('never updates: it gets no step for free, not even one that puts a file back', async () => {
    const result = await score((repo) => ({ ...indexer()(repo), update() {} }))
    expect(Object.values(figures(result)).sort()).toEqual([...Array(6).fill('0/1'), '0/2'])
  })
})

describe('history', () => {
  const repository = (commits) => {
    const root = folderWith()
    gitIn(root, 'init', '--quiet')
    const hashes = commits.map((files) => {
      for (const [path, text] of Object.entries(files))
        text === null ? rmSync(join(root, path)) : writeTree(root, { [path]: text })
      gitIn(root, 'add', '--all')
      gitIn(root, 'commit', '--quiet', '--message=A change')
      return gitIn(root, 'rev-parse', 'HEAD')
    })
    return { root, hashes }
  }

  test('replays the last commits that change a selected file, and fetches none far behind them', async () => {
    const { root, hashes } = repository([
      { 'src/lost.ts': 'lost' },
      { 'src/lost.ts': null, ...FILES },
      ...['a', 'b', 'c'].map((text) => ({ 'README.md': text })),
      { 'src/old.ts': 'export function old() {}\n' },
      { 'README.md': 'd' },
      { 'src/old.ts': null },
      { 'src/lib.ts': `\n${LIB}` },
      { 'README.md': 'e' },
    ])
    // A fetch of the whole history would fail without this file of the first commit.
    const lost = gitIn(root, 'rev-parse', `${hashes[0]}:src/lost.ts`)
    rmSync(join(root, '.git/objects', lost.slice(0, 2), lost.slice(2)))
    const corpus = git(root, { commit: hashes.at(-1), include: 'src' })
    const result = await score(
      indexer('keeps a deleted file'),
      { corpus, steps: 0, history: 3 },
      testContext({ cacheDir: folderWith() }),
    )
    expect(figures(result)).toEqual({ history: '2/3' })
    expect(listed(result)).toEqual([`stale definition: src/old.ts old after commit ${hashes[7].slice(0, 8)}`])
  })

  test('is refused on a source that is no git()', () => {
    for (const corpus of [dir('src'), traps])
      expect(() => track(indexer(), { corpus, history: 5 })).toThrow(
        /the source \w+ has none\. Give it as git\(url, \{ commit \}\)/,
      )
  })
})

describe('bad input', () => {
  const withLater = (later) => (repo) => {
    const tool = indexer()(repo)
    let updates = 0
    return { update: () => updates++, read: () => (updates > 0 ? later() : tool.read()) }
  }

  test.for([
    [
      (repo) => ({ read: indexer()(repo).read }),
      'in the clean build of the unedited source: update is nothing; expected a function',
    ],
    [
      withLater(() => ({ calls: [{ from: 'a' }] })),
      'in read() after cutting src/lib.ts in half, uncommitted: calls[0].from is "a"',
    ],
    [
      () => ({ update() {}, read: () => ({ call: [] }) }),
      'in read() of the clean build of the unedited source: unknown key: "call"',
    ],
    [
      () => ({ update() {}, read: () => ({ definitions: [{ file: 'lib.ts', name: 'a' }] }) }),
      'none of its paths is in the corpus',
    ],
  ])('an answer of the wrong shape is refused: %#', async ([tool, message]) => {
    await expect(score(tool)).rejects.toThrow(message)
  })

  test('a throw fails its own step, and names it', async () => {
    const fragile = (repo) => {
      const { update, read } = indexer()(repo)
      return { read, update: ([path]) => update(readFileSync(join(repo.root, path))) }
    }
    const result = await score(fragile)
    expect(figures(result)).toEqual({ ...SOUND, delete: '0/1', move: '0/1' })
    expect(result.metrics.errors.count).toBe(2)
    expect(result.findings[0].detail).toMatch(
      /^in update\(\) after deleting src\/lib.ts, uncommitted: ENOENT.* '\.\/src\/lib.ts'$/,
    )
  })

  test('a tool that hangs is given up after three steps', async () => {
    const result = await score((repo) => ({ ...indexer()(repo), update: () => new Promise(() => {}) }), { timeout: 400 })
    expect(result.metrics).toMatchObject({ errors: { count: 3 }, 'converged.move': { count: 0, of: 1 } })
    expect(result.findings[0].detail).toBe(
      'in update() after cutting src/lib.ts in half, uncommitted: ran out of time after 0.4 s',
    )
  })

  test('a tool with no facts is absent, and one whose first build fails scores nothing', async () => {
    const empty = await score(() => ({ update() {}, read: () => ({ calls: [] }) }))
    expect([figures(empty), empty.metrics.unstable]).toEqual([{}, { absent: 'the tool lists no facts' }])
    const broken = await score(() => Promise.reject(new Error('no')))
    expect(broken.metrics).toMatchObject({ errors: { count: 1 }, 'converged.shift': { count: 0, of: 1 } })
    expect(broken.findings[0].detail).toBe('in the clean build of the unedited source: no')
  })

  test('a step in files of which the tool knows nothing does not count', async () => {
    const onlyApp = () => ({ update() {}, read: () => ({ definitions: [{ file: 'src/app.ts', name: 'run' }] }) })
    const result = await score(onlyApp)
    expect([figures(result), result.metrics['converged.shift']]).toEqual([
      {},
      { absent: expect.stringMatching(/^no clean index has a fact in the edited/) },
    ])
  })
})

test('explain gives the edit as a patch, then the facts, and keeps both folders', async () => {
  const keep = folderWith()
  const session = await track(indexer('trusts the mtime')).open(testContext())
  const [step, ...others] = await session.explainSteps('tool', { file: 'app.ts', keep })
  expect(others).toEqual([])
  expect(step.title).toBe('after renaming greet in src/lib.ts, uncommitted, with its mtime kept')
  expect(step.diff).toContain('\n-export function greet() {\n+export function greeu() {\n')
  expect(step.facts).toMatchObject([{ what: 'stale call', file: 'src/app.ts', name: 'run -> greet in src/lib.ts' }])
  expect(readdirSync(step.keptIn).sort()).toEqual(['clean', 'edit.diff', 'updated'])
  gitIn(join(step.keptIn, 'clean'), 'apply', '--reverse', '../edit.diff')
  expect(readFileSync(join(step.keptIn, 'clean/src/lib.ts'), 'utf8')).toBe(`\n\n\n${LIB}`)
})
