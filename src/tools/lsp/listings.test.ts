import { expect, test } from 'vitest'
import { listingsOf } from './listings.js'

const range = (character) => ({ start: { line: 0, character: 0 }, end: { line: 2, character } })
const f = (end, children) => ({ name: 'f', kind: 12, range: range(end), selectionRange: range(1), children })

test('the function inside an assignment of its name is not listed again, but a namesake inside a function is', () => {
  const count = (symbol) => listingsOf([symbol], { language: 'javascript', kinds: ['function'] }).length
  expect([count(f(5, [f(5)])), count(f(5, [f(3)]))]).toEqual([1, 2])
})

test("tsserver's property with no name is charged where it is a spread, and nowhere else", () => {
  const symbols = [{ ...f(5), name: '<unknown>', kind: 7 }]
  const nameIn = (text) => listingsOf(symbols, { language: 'javascript', kinds: ['function'] }, text)[0].name
  expect(['...a.b', 'module.exports = f(...a)'].map(nameIn)).toEqual(['<unknown>@1', '<unknown>'])
})

test.for([
  ['rust', 3, []],
  ['rust', 2, ['part']],
  ['cpp', 1, []],
  ['cpp', 3, ['part']],
])('in %s, a symbol of kind %i around a function is its owner only if it is no mere heading', ([language, kind, around]) => {
  const listings = listingsOf([{ ...f(5, [f(3)]), name: 'part', kind }], { language, kinds: ['function'] })
  expect(listings.map(({ name, owner }) => [name, owner])).toEqual([...around.map((name) => [name, undefined]), ['f', around[0]]])
})
