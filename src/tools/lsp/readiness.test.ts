import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../../test/support/context.js'
import { define, figures, resolveWith, use } from '../../../test/support/scip.js'
import { lspDefinitions } from './definitions.js'

function resolveBy(habit, timeout) {
  const args = [join(projectRoot, 'fixtures/adapters/loading-server.mjs'), habit]
  return resolveWith({
    files: { 'a.ts': 'run\nrun\nrun\n' },
    index: [{ relativePath: 'a.ts', occurrences: [define('run().', 0, 0, 3), use('run().', 1, 0, 3), use('run().', 2, 0, 3)] }],
    given: lspDefinitions({ command: process.execPath, args, timeout }),
  })
}

test.for(['progress', 'token', 'status', 'java', 'modified'])(
  'a server that tells by %s is heard only once it has loaded',
  async (habit) => {
    expect(figures(await resolveBy(habit))).toMatchObject({ resolved: '2/2', errors: 0 })
  },
)

test('a server that does not offer definitions is an error', async () => {
  await expect(resolveBy('unable')).rejects.toThrow('does not offer textDocument/definition')
})

test('progress that falls silent and never ends is not waited for', async () => {
  expect(figures(await resolveBy('endless-progress', 500))).toMatchObject({ resolved: '2/2', errors: 0 })
})

test.for([
  ['broken', 'could not load the project: no Cargo.toml'],
  ['stuck', 'was still busy with "loading the project" after 3 s. Raise `timeout`.'],
  ['always-modified', 'content modified, again and again for 3 s'],
])('a server that is %s gives an error, and no score to record', async ([habit, message]) => {
  const { findings } = await resolveBy(habit, 500)
  expect(findings[0]).toMatchObject({ metric: 'errors', detail: expect.stringContaining(message) })
})
