import { expect, test } from 'vitest'
import { project } from './support/project.js'

test('init --updates writes a suite that runs, and explain shows the fault of its stand-in', async () => {
  const app = project({ 'lib/shop.rb': 'def total\n  1\nend\n' })
  expect((await app.cli(['init', 'ruby', '--updates', '--corpus', 'lib'])).all).toContain('Wrote suites/ruby-updates.recall.ts')

  const { all, exitCode } = await app.cli(['explain', 'ruby-updates', '--keep', 'kept'])
  expect(exitCode, all).toBe(0)
  expect(all.match(/after .*/g)).toEqual(
    ['uncommitted', 'committed'].map((state) => `after renaming total in shop.rb, ${state}, with its mtime kept`),
  )
  expect(all).toMatch(
    /\| -def total\n {2}\| \+def totam\n.*stale definition: shop.rb {2}total\n {2}missing definition: shop.rb {2}totam/s,
  )
  expect(app.read('kept/indexer-lib-same-mtime-1/updated/shop.rb')).toContain('def totam')
})
