import { expect, test } from 'vitest'
import { abridge } from './abridge.js'

const tidy = (text) => text.replace(/\s+/g, ' ').trim()

test.for([
  ['comments', '/// a\n//! b\n/** c */ /* d /* e */ } */ struct A; // f', 'struct A;'],
  [
    'idle attributes',
    '#![doc = "]"] #[inline] #[stable(a = "b")] #[unstable(c)] #[cfg(d)] struct A;',
    '#[unstable(c)] #[cfg(d)] struct A;',
  ],
  [
    'bodies',
    'impl A { fn b(c: impl D) -> u8 where E: F, { 1 } fn g(); }',
    'impl A { fn b(c: impl D) -> u8 where E: F, {} fn g(); }',
  ],
  ['brackets in literals', `fn a<'b>() { '}'; '\\''; "\\"}"; br#"}"}"#; } struct C;`, "fn a<'b>() {} struct C;"],
  [
    'the bodies that a macro writes',
    'macro_rules! a { ($b:ident) => { #[inline] fn $b() { 1 } }; }',
    'macro_rules! a { ($b:ident) => { fn $b() {} }; }',
  ],
  ['the text of a comment that a macro is given', 'a! { /// b\n C }', 'a! { #[doc=""] C }'],
])('it drops %s', ([, source, expected]) => {
  expect(tidy(abridge(source))).toBe(expected)
})

test.for([
  ['a body that a constant may call', 'const fn a() -> u8 { 1 }'],
  ['a body that decides auto traits', 'fn a() -> impl B { 1 } async fn c() { 1 }'],
  ['a constant argument', 'fn a() -> B<{ 1 }, { 2 }>;'],
  ['what follows the type of a function', 'impl A for fn() { type B = u8; }'],
  ['what a macro matches', 'macro_rules! a { (#[stable] fn b() { $c:expr }) => {}; }'],
  ['what a macro is given', 'a!(#[stable(b)] fn c() { 1 });'],
  ['comment signs in a string', 'const A: &str = "// /* b";'],
])('it keeps %s', ([, source]) => {
  expect(abridge(source)).toBe(source)
})
