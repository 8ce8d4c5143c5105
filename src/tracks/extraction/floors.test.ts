import { expect, test } from 'vitest'
import { recorded, verdicts } from '../../../test/support/measurements.js'
import { parseToy, scoreOn } from '../../../test/support/toy.js'
import { perFile } from '../../tools/per-file/population.js'

const SOURCE = 'class A\nmethod A.run\nmethod A.stop\nmethod A.wait'

/** A tool that changes each right listing in the given way. */
async function measure(change, rules) {
  const tool = perFile(({ source }) => parseToy(source).flatMap(change))
  return { ...(await scoreOn({ 'a.toy': SOURCE }, tool, { rules })), suite: 'toy', population: 'mine', track: 'extraction' }
}

const same = (listing) => listing
const ownerless = (listing) => ({ ...listing, owner: undefined })
const only = (name, change) => (listing) => (listing.name === name ? change(listing) : listing)
const blindTo = (name) => only(name, () => [])

test.for(['name', 'owner'])('under match: %s, a tool that starts to give owners loses nothing', async (match) => {
  const floors = recorded(await measure((each) => [blindTo('wait')(each)].flat().map(ownerless), { match }))
  const partly = await measure((each) => [blindTo('wait')(each)].flat().map(only('stop', ownerless)), { match })
  expect(partly.findings.map(({ what }) => what)).toContain('unowned method')
  expect(verdicts(partly, floors, { checks: ['recall.method', 'nothing lost'] })).toEqual(['passed', 'passed'])
})

test('a tool that drops its owners fails, though its members are still found', async () => {
  const floors = recorded(await measure(same))
  const checks = ['recall.method', 'owner.method', 'nothing lost']
  expect(verdicts(await measure(ownerless), floors, { checks })).toEqual(['passed', 'became absent', 'passed'])
  expect(verdicts(await measure(only('run', ownerless)), floors, { checks })).toEqual(['passed', 'out of bounds', 'lost'])
})

test('a miss that is now found on a wrong line is no loss, and a right line that goes wrong is one', async () => {
  const floors = recorded(await measure(blindTo('wait')))
  const moved = (name) => measure(only(name, (each) => ({ ...each, line: 9 })))
  const checks = ['nothing lost']
  expect([verdicts(await moved('wait'), floors, { checks }), verdicts(await moved('run'), floors, { checks })]).toEqual([
    ['passed'],
    ['lost'],
  ])
})

test("a tool's own keys are passed over, even where a ready adapter has one of that name", async () => {
  const { metrics } = await measure((each) => ({ ...each, toolKind: 6, otherKinds: 'none' }))
  expect(metrics['recall.method']).toEqual({ count: 3, of: 3 })
})
