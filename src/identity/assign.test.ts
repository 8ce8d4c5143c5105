import fc from 'fast-check'
import { expect, test } from 'vitest'
import { assign as assignOptions } from './assign.js'

const assign = (lists) =>
  assignOptions(
    lists.map((list) => [list]),
    ({ target }) => target,
    ({ cost }) => cost,
  ).map((option) => option?.target)

const at = (cost, ...targets) => targets.map((target) => ({ target, cost }))

test('an item moves aside for another, but never to a worse target', () => {
  expect(assign([at(0, 'a', 'b'), at(1, 'a')])).toEqual(['b', 'a'])
  expect(assign([[...at(0, 'a'), ...at(1, 'b')], at(1, 'a')])).toEqual(['a', undefined])
})

test('the cheaper of two items wins, in either order', () => {
  expect(assign([at(1, 'a'), at(0, 'a')])).toEqual([undefined, 'a'])
})

test('at one cost it pairs as many as a search of all pairings does', () => {
  const most = ([first, ...rest], taken = []) =>
    first === undefined
      ? 0
      : Math.max(
          most(rest, taken),
          ...first.filter((each) => !taken.includes(each)).map((each) => 1 + most(rest, [...taken, each])),
        )
  fc.assert(
    fc.property(fc.array(fc.subarray([0, 1, 2, 3, 4]), { maxLength: 6 }), (lists) => {
      const given = assign(lists.map((list) => at(0, ...list)))
      expect(given.every((target, item) => target === undefined || lists[item].includes(target))).toBe(true)
      const paired = given.filter((target) => target !== undefined)
      expect([paired.length, new Set(paired).size]).toEqual([most(lists), most(lists)])
    }),
    { seed: 23, numRuns: 200 },
  )
})

test('30,000 items that share 20,000 options take them in order', () => {
  const shared = Array.from({ length: 20_000 }, (_, target) => ({ target, cost: 0 }))
  const given = assign(Array(30_000).fill(shared))
  expect([given[0], given[19_999], given[20_000]]).toEqual([0, 19_999, undefined])
})
