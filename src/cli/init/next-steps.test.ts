import { expect, test } from 'vitest'
import { nextSteps } from './next-steps.js'

test('a first suite is run, given a tool, recorded and put in CI', () => {
  expect(nextSteps('pnpm exec', { hasNewSuite: true, hasFloors: false, hasWorkflow: false }).split('\n')).toEqual([
    '  1. See the tables, for a stand-in tool: pnpm exec vitest-recall run',
    '  2. In each new suite, call your own tool in its place.',
    '  3. Record floors and a ledger: pnpm exec vitest-recall run -u',
    '  4. Hold them on GitHub Actions: pnpm exec vitest-recall init --workflow',
    '  5. Commit the suites and floors/, and keep reports/ in .gitignore.',
  ])
})

test.for([
  { hasNewSuite: false, hasFloors: true, asks: false },
  { hasNewSuite: true, hasFloors: true, asks: true },
  { hasNewSuite: false, hasFloors: false, asks: true },
])('floors are asked for only where some are lacking: %o', ({ asks, ...progress }) => {
  expect(nextSteps('npx', { ...progress, hasWorkflow: true }).includes('run -u')).toBe(asks)
})
