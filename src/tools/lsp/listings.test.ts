import { expect, test } from 'vitest'
import { listingsOf } from './listings.js'

const range = (character) => ({ start: { line: 0, character: 0 }, end: { line: 2, character } })
const f = (end, children) => ({ name: 'f', kind: 12, range: range(end), selectionRange: range(1), children })

test('the function inside an assignment of its name is not listed again, but a namesake inside a function is', () => {
  const count = (symbol) => listingsOf([symbol], { language: 'javascript', kinds: ['function'] }).length
  expect([count(f(5, [f(5)])), count(f(5, [f(3)]))]).toEqual([1, 2])
})
