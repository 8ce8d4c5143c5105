import { expect, test } from 'vitest'
import { matchSet } from './versions.js'

const sets = (...ranges) => ranges.map((versions) => ({ reference: 'ripper', versions, populations: {} }))
const match = (all, version, profile) => matchSet(all, { reference: { name: 'ripper', version }, profile })

test.for([
  ['3.4.1', '3.4'],
  ['3.2.2', '3'],
  ['3.4.0rc1', '3.4'],
  ['2.10.0', '>=2.7'],
  ['2.1.9', '2.1'],
  ['2.6.6', undefined],
])('%s takes the narrowest range, %s', ([version, expected]) => {
  expect(match(sets('3', '>=2.7', '3.4', '2.1'), version)?.versions).toBe(expected)
})

test('another reference or profile is no match', () => {
  expect(matchSet(sets('*'), { reference: { name: 'prism', version: '3.0.0' } })).toBeUndefined()
  const [full] = sets('3').map((set) => ({ ...set, profile: 'full' }))
  expect([match([full], '3.0.0', 'fast'), match([full], '3.0.0', 'full')]).toEqual([undefined, full])
})

test('ranges that only overlap are an error', () => {
  expect(() => match(sets('2 || 3', '3 || 4'), '3.0.0')).toThrow('none is the narrowest')
})
