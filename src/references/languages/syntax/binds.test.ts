import { expect, test } from 'vitest'
import { go, php, python, ruby } from '../../../references.js'

test.for([
  {
    reference: python(),
    binding: [
      'x = 1',
      '(a, x), b = c',
      'x: int',
      'x += 1',
      'for a, x in b:',
      'with a as (b, x):',
      'except E as x:',
      'if (x := 1):',
      'def f(a=g(), *x):',
      '    a, x):',
      'f(lambda x: 1)',
      'from a import x',
      'case [x]:',
      "{'x': 1}",
    ],
    using: ['return x', 'a = x', 'f(a, x)', 'if x == 1:', 'for a in x:', 'x.a = 1', 'x[a] = 1', 'if x:', 'x()'],
  },
  {
    reference: go(),
    binding: [
      'x, err := f()',
      'for _, x := range a {',
      'var a, x int',
      'const x = 1',
      'func (x *T) f() {',
      'func f(x, b []int) {',
      'go func(x ...int) {',
      '\tx map[string]int,',
      ') (x int) {',
      '\tx = 1',
      'T{x: 1}',
    ],
    using: ['return x', 'a := x', 'f(a, x)', 'if x == 1 {', 'for a := range x {', 'x.a = 1', 'x()'],
  },
  {
    reference: ruby(),
    binding: [
      'x = 1',
      'a, x = b',
      'x ||= 1',
      'def f(a, x:)',
      'a.each do |b, x|',
      'a.map { |x| 1 }',
      'rescue E => x',
      'f(x: 1)',
      '->(x) { 1 }',
    ],
    using: ['return x', 'a = x', 'f(a, x)', 'if x === a', 'x.a = 1', 'x =~ a', 'x::A'],
  },
  {
    reference: php(),
    binding: ['$x = 1;', 'foreach ($a as $x) {', 'preg_match($a, $b, $x);', '$this->x = 1;', "['x' => 1]"],
    using: ['x();', 'return x;', 'new x;', '$x->a();', 'return $this->x;'],
  },
])('$reference.language: a line binds a local, or only uses the name', ({ reference: { conventions }, binding, using }) => {
  expect([...binding, ...using].filter((line) => conventions.binds('x', line))).toEqual(binding)
})
