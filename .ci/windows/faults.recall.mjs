// What goes wrong only on Windows. A population that throws has a tool error, which fails the run.
import assert from 'node:assert/strict'
import { describe } from 'vitest'
import { dir, extraction, npm, perRepo } from 'vitest-recall'
import { defineReference, ruby } from 'vitest-recall/references'

const checking = (check) =>
  perRepo(async (repo) => {
    await check(repo)
    return { [repo.files[0]]: [{ name: 'Shop', kind: 'class' }] }
  })

const LEAVE_A_CHILD = `require('child_process')
  .spawn(process.execPath, ['-e', 'setTimeout(() => {}, 300000)'], { detached: true, stdio: 'ignore' })
  .unref()`

// The corpus holds node.exe, installed.js and xtool.js. Only the first two are on PATH as well.
describe(
  'faults',
  extraction({
    reference: ruby({ embedded: true }),
    corpus: dir('lib'),
    populations: {
      program: checking(async ({ exec }) => assert.equal((await exec('node', ['-p', '6 * 7'])).stdout.trim(), '42')),
      script: checking(async ({ exec }) => assert.equal((await exec('installed')).stdout.trim(), 'installed')),
      missing: checking(({ exec }) => assert.rejects(exec('xtool'), /xtool is not installed/)),
      survivor: checking(({ exec }) => exec(process.execPath, ['-e', LEAVE_A_CHILD])),
    },
  }),
)

// npm is a batch file on Windows.
describe(
  'download',
  extraction({
    reference: defineReference({
      language: 'any',
      files: ['**/*.js'],
      kinds: ['class'],
      members: [],
      load: async () => ({ name: 'fixed', version: '1', tier: 'own', parse: () => [{ name: 'Shop', kind: 'class', line: 1 }] }),
    }),
    corpus: npm(process.env.CORPUS),
    populations: { tool: checking(() => {}) },
  }),
)
