import { expect, test } from 'vitest'
import { identifier } from './identify.js'

const identify = identifier([
  { name: 'Cache', line: 1, endLine: 12 },
  { name: 'load', owner: 'Cache', headerLine: 6, line: 7, endLine: 11 },
  { name: 'load', line: 20, endLine: 24 },
  { name: 'print.cart', line: 30, endLine: 30 },
  { name: 'cart', line: 31, endLine: 31 },
])

test.for([
  [{ name: 'load' }, [7, 20], 'unsaid'],
  [{ name: 'load', line: 6 }, [7], 'header'],
  [{ name: 'load', line: 19 }, [20], 'beside'],
  [{ name: 'load', line: 10 }, [7], 'body'],
  [{ name: 'load', line: 14 }, [20], 'above'],
  [{ name: 'load', line: 40 }, [7, 20], 'elsewhere'],
  [{ name: 'pkg.Cache::load(int)' }, [7], 'unsaid'],
  [{ name: 'load', owner: 'Cache', line: 20 }, [7], 'elsewhere'],
  [{ name: 'print.cart' }, [30], 'unsaid'],
  [{ name: 'def load', line: 20 }, [20], 'header'],
  [{ name: 'def load', line: 40 }, [], 'unsaid'],
])('%j means the definitions at %j', ([ref, lines, place]) => {
  const found = identify(ref)
  expect([found.candidates.map(({ line }) => line), found.place]).toEqual([lines, place])
})

test('a name that the file lacks is still parted from its owner', () => {
  expect(identify({ name: 'Cache::drop(int)' })).toMatchObject({ candidates: [], mention: { name: 'drop', owners: [['Cache']] } })
})
