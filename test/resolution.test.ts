import { expect, test } from 'vitest'
import { project } from './support/project.js'
import { define, encodeIndex, jsonl, reference, use } from './support/scip.js'

const SUITE = `
import { describe } from 'vitest'
import { dir, resolution } from 'vitest-recall'
import { scip } from 'vitest-recall/references'
import { answers } from 'vitest-recall/tools'
describe('jobs', resolution({ reference: scip('index.scip'), corpus: dir('repo'), populations: { mine: answers('answers.jsonl') } }))
`
const LINES = Array.from({ length: 200 }, (_, line) => line)
const DOCUMENTS = [
  { relativePath: 'a.ts', occurrences: [define('run().', 0, 0, 3), ...LINES.map((line) => use('run().', line + 1, 0, 3))] },
  { relativePath: 'b.ts', occurrences: [use('run().', 0, 0, 3)] },
]
const RIGHT = LINES.map((line) => reference(`a.ts:${line + 2}:0`, 'a.ts:1:0'))

test('one lost reference fails, and so does a lost document, though it raises the score', async () => {
  const app = project({
    'jobs.recall.js': SUITE,
    'repo/a.ts': 'run\n'.repeat(201),
    'repo/b.ts': 'run\n',
    'index.scip': encodeIndex(DOCUMENTS),
    'answers.jsonl': jsonl(RIGHT),
  })
  await app.vitest(['-u'])
  const recorded = await app.vitest()
  expect(recorded.exitCode, recorded.all).toBe(0)
  expect(app.json('reports/recall.json').measurements[0].metrics.resolved).toEqual({ count: 200, of: 201 })

  app.write({ 'answers.jsonl': jsonl(RIGHT.slice(1)) })
  const lost = await app.vitest()
  expect(lost.exitCode).toBe(1)
  expect(lost.all).toMatch(/FAIL .*jobs > mine > nothing lost\n.*\n {2}a\.ts:2 {2}run\(\)\./)

  for (const version of ['1.2.3', '1.3.0']) {
    app.write({ 'answers.jsonl': jsonl(RIGHT), 'index.scip': encodeIndex(DOCUMENTS.slice(0, 1), { version }) })
    const cut = await app.vitest(['-u'])
    expect(cut.exitCode, cut.all).toBe(1)
    expect(cut.all).toMatch(/FAIL .*jobs > mine > unindexed/)
    expect(cut.all).toMatch(/not in the index: 1 file\n {2}b\.ts/)
    expect((await app.vitest()).exitCode).toBe(1)
  }
})
