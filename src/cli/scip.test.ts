import { execa } from 'execa'
import { expect, test } from 'vitest'
import { folderWith } from '../../test/support/context.js'
import { define, encodeIndex, jsonl, place, reference, use } from '../../test/support/scip.js'
import { packageFile } from '../system/paths.js'

const INDEX = encodeIndex([
  {
    relativePath: 'a.ts',
    occurrences: [define('run().', 0, 0, 3), define('run().', 1, 0, 3), use('run().', 2, 0, 3), use('run().', 3, 0, 3)],
  },
])

function command(...args) {
  const cwd = folderWith({
    'my repo/a.ts': 'run\nrun\nrun(1)\nrun(2)\n',
    'my repo/b.ts': '',
    'index.scip': INDEX,
    'cut.scip': INDEX.subarray(0, -1),
    'answers.jsonl': jsonl([reference('a.ts:3:0', place('a.ts:1:0', { score: 0.7 }), 'a.ts:2:0')]),
  })
  return execa(process.execPath, [packageFile('dist/cli/bin.js'), 'scip', 'my repo', ...args], {
    cwd,
    reject: false,
    env: { NO_COLOR: '1' },
  })
}

test('it prints coverage beside accuracy, with no config', async () => {
  const { stdout, exitCode } = await command('index.scip', 'answers.jsonl', '--threshold', '0.7')
  expect(exitCode).toBe(0)
  for (const line of [
    /comparable +50\.0% \(1\/2\)/,
    /high-score-precision +100\.0% \(1\/1\)/,
    /utf-16, assumed/,
    /not in the index: 1 file\n +b\.ts/,
  ])
    expect(stdout).toMatch(line)
})

test('it takes the compat rules, and shows a disagreement with its source line', async () => {
  const { stdout } = await command('index.scip', 'answers.jsonl', '--compat', 'pi-codeindex', '--include', 'a.ts')
  expect(stdout).toMatch(/below top +a\.ts:3 +run at a\.ts:2 +run at a\.ts:1 +run\(1\)/)
  expect(stdout).not.toContain('b.ts')
})

test('it prints no figures for a broken index', async () => {
  expect(await command('cut.scip', 'answers.jsonl')).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('cut short'),
  })
})
