import { expect, test } from 'vitest'
import { orSkip } from '../../../test/support/context.js'
import { accepting, ofFirstRelease, recorded, verdicts } from '../../../test/support/measurements.js'
import { parseToy, scoreOn } from '../../../test/support/toy.js'
import { javascript, lua } from '../../references.js'
import { perFile } from '../../tools/per-file/population.js'
import { ctags, treeSitterTags } from '../../tools.js'

const SOURCE = 'class A\nmethod A.run\nmethod A.stop\nmethod A.wait'

/** A tool that changes each right listing in the given way. */
async function measure(change, rules) {
  const tool = perFile(({ source }) => parseToy(source).flatMap(change))
  return { ...(await scoreOn({ 'a.toy': SOURCE }, tool, { rules })), suite: 'toy', population: 'mine', track: 'extraction' }
}

const named = { suite: 'toy', population: 'mine', track: 'extraction', scoring: 2 }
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

test('it fails the floors of revision 1 too, which have no owner.method', async () => {
  const floors = ofFirstRelease(recorded(await measure(same)))
  delete floors.floors.sets[0].populations.mine['owner.method']
  const lost = async (change) => verdicts(await measure(change), floors, { checks: ['nothing lost'] })[0]
  expect([await lost(same), await lost(ownerless), await lost(only('run', ownerless))]).toEqual(['passed', 'lost', 'lost'])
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

/** Floors of revision 1, which measured these figures where today's scoring gives others. */
const firstFloors = (now, metrics) =>
  ofFirstRelease(
    recorded({ ...now, metrics: { ...now.metrics, ...metrics }, findings: now.findings.filter(({ since }) => !since) }),
  )

test('a floor on the owners that revision 1 guessed for a tags query fails nothing', async ({ skip }) => {
  const tags = treeSitterTags({ grammar: 'npm:@tree-sitter-grammars/tree-sitter-lua@0.4.1' })
  const source = 'function outer()\n  local function inner() end\nend\n'
  const now = {
    ...(await orSkip(skip, scoreOn({ 'a.lua': source }, tags, { reference: lua(), rules: { match: 'name' } }))),
    ...named,
  }
  const floors = firstFloors(now, { 'owner.function': { count: 1, of: 1 } })
  const checks = ['owner.function', 'nothing lost']
  expect(verdicts(now, floors, { checks })).toEqual(['upgrade', 'passed'])
  expect(verdicts(now, accepting(floors, now, { reason: 'upgrade' }), { checks })).toEqual(['absent', 'passed'])
})

test("a floor on a tool's own owners is not excused in that way", async () => {
  const rules = { match: 'name' }
  const floors = ofFirstRelease(recorded(await measure(same, rules)))
  expect(verdicts({ ...(await measure(ownerless, rules)), ...named }, floors, { checks: ['owner.method'] })).toEqual([
    'became absent',
  ])
})

test('floors of revision 1, which took every file as held, pass where ctags cannot read one', async ({ skip }) => {
  const files = { 'a.js': 'function a() {}\n', 'b.cjs': 'class B {}\n' }
  const tool = ctags({ args: ['--map-JavaScript=-.cjs'] })
  const now = { ...(await orSkip(skip, scoreOn(files, tool, { reference: javascript() }))), ...named }
  const floors = firstFloors(now, { files: { count: 2, of: 2 }, 'recall.class': { count: 0, of: 1 } })
  const checks = ['files', 'recall.class', 'nothing lost']
  expect(verdicts(now, floors, { checks })).toEqual(['upgrade', 'upgrade', 'passed'])
  expect(verdicts(now, accepting(floors, now, { reason: 'upgrade' }), { checks })).toEqual(['passed', 'absent', 'passed'])
})

test("a tool's own keys are passed over, even where a ready adapter has one of that name", async () => {
  const { metrics } = await measure((each) => ({ ...each, since: '1.4', toolKind: 6, otherKinds: 'none' }))
  expect(metrics['recall.method']).toEqual({ count: 3, of: 3 })
})
