import { expect, test } from 'vitest'
import { descriptorsOf, shortSymbol } from './symbol.js'

test.each([
  ['s npm p 1.0 src/`a.ts`/K#run().', 'namespace src, namespace a.ts, type K, method run'],
  ['s npm my  package . `a``b c`.', 'term a`b c'],
  ['s maven p 1 K#run(+1).(x)', 'type K, method run, parameter x'],
  ['s cargo p 1 impl#[Foo]new().', 'type impl, type parameter Foo, method new'],
  ['s . . . vec!size0:', 'macro vec, meta size0'],
  ['größe().', 'method größe'],
  ['s npm p 1 unfinished', ''],
])('the descriptors of %s', (symbol, expected) => {
  expect(
    descriptorsOf(symbol)
      .map(({ name, suffix }) => `${suffix} ${name}`)
      .join(', '),
  ).toBe(expected)
})

test('a short symbol does not change with its package version', () => {
  expect(shortSymbol(Buffer.from('s npm p 1.0.0 src/`a b.ts`/K#'))).toBe('src/a b.ts/K#')
  expect(shortSymbol(Buffer.from('s npm my  p 2.0.0 src/`a b.ts`/K#'))).toBe('src/a b.ts/K#')
})
