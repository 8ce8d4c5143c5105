import { expect, test } from 'vitest'
import { parameterFault } from './parameters.js'

const self = { name: 'self', receiver: true }

test.for([
  ['names', ['a', 'b'], ['a', 'b']],
  ['objects', [{ name: 'a' }, { name: 'b' }], ['a', 'b']],
  ['names with types and defaults', ['a: int', 'b = (1, 2)'], ['a', 'b']],
  ['no brackets', 'a, b', ['a', 'b']],
  ['a whole signature', 'fill<T>(a: T, b: T): Pair<T, T>', ['a', 'b']],
  ['a comma at the end', '(\n  a, // the first, or none\n  b,\n)', ['a', 'b']],
  ['commas in defaults', '(a = f(1, 2), b = [3, 4], c = "),", d = {x: 1, y: 2})', ['a', 'b', 'c', 'd']],
  ['a lambda and a pattern as defaults', '(a=lambda x, y: x, b = /,/)', ['a', 'b']],
  ['comparisons as defaults', '(a = x < y, b: Map<K, V> = m, c = 1 << 3, d = x > y)', ['a', 'b', 'c', 'd']],
  ['a comparison with no spaces', '(a=x<y,b=1)', ['a', 'b']],
  ['function types', '(a: (x: A, y: B) => void, b: impl Fn(A, B) -> C)', ['a', 'b']],
  ['lifetimes', "(&'a self, a: &'a str, b: &'a str)", [self, 'a', 'b']],
  ['types before names', '(const std::map<int, int> &a, void (*b)(int, int)) const', ['a', 'b']],
  ['one type for two', '(a, b int)', ['a', 'b']],
  ['sigils', '($a, &$b, *c, **d, ...e, f:)', ['a', 'b', 'c', 'd', 'e', 'f']],
  ['marks that are no parameters', '(a, /, *, b, ...)', ['a', 'b']],
  ['no receiver', ['a'], [self, 'a']],
  ['void', '(void)', []],
  ['nothing, for a receiver alone', undefined, [self]],
  ['types, where there are no names', '(int, char *)', [{}, {}]],
  ['only the names that there are', ['b'], [{}, 'b']],
  ['a pattern', '({ x, y }: Point, b)', [{ binds: ['x', 'y'] }, 'b']],
  ["a pattern's names", ['x', 'y', 'b'], [{ binds: ['x', 'y'] }, 'b']],
  ['a number for a pattern', ['__0', 'b'], [{ binds: ['x', 'y'] }, 'b']],
  ["Dart's groups", '(int a, {int b = 1, required int c})', ['a', 'b', 'c']],
  [
    "Swift's labels",
    'move(from:_:)',
    [
      { name: 'start', label: 'from' },
      { name: 'end', label: '_' },
    ],
  ],
  [
    "Swift's names",
    ['start', 'end'],
    [
      { name: 'start', label: 'from' },
      { name: 'end', label: '_' },
    ],
  ],
])('is not charged for %s', ([, given, defined]) => {
  expect(parameterFault(given, defined)).toBeUndefined()
})

test.for([
  ['a default for a name', ['basket', '{}'], ['basket', 'extras'], 'other'],
  ['a default that has the name', '(a, x = b)', ['a', 'b'], 'other'],
  ['a type for a name', '(url.URL)', ['url'], 'other'],
  ['a part of a name', ['size'], ['max_size'], 'other'],
  ['another case', ['Size'], ['size'], 'other'],
  ['another order', '(b, a)', ['a', 'b'], 'other'],
  ['a default that is split', '(a = f(1), 2), b)', ['a', 'b'], 'other'],
  ['a type that is split', '(a, String>, b)', ['a', 'b'], 'other'],
  ['one more', '(a, b)', ['a'], 'other'],
  ['one more in a group', '({a, b})', ['a'], 'other'],
  ['another pattern', '({ z })', [{ binds: ['x', 'y'] }], 'other'],
  ['a receiver that there is not', ['self', 'a'], ['a'], 'other'],
  ['the receiver alone', '(self)', [self, 'a'], 'stops early'],
  ['a lost pattern', ['b'], [{ binds: ['x', 'y'] }, 'b'], 'other'],
  ['a lost type, in text', '(int)', [{}, {}], 'stops early'],
  ['an empty list', [], ['a'], 'stops early'],
  ['no list', null, ['a'], 'none given'],
  ['an ellipsis', '(a, …)', ['a', 'b', 'c'], 'shortened'],
  ['a count of the rest', ['a', '+2 more'], ['a', 'b', 'c'], 'shortened'],
  ['a cut in a word', '(a, sec...', ['a', 'second', 'c'], 'shortened'],
])('is charged for %s', ([, given, defined, fault]) => {
  expect(parameterFault(given, defined)).toBe(fault)
})
