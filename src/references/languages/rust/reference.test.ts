import { expect, test } from 'vitest'
import { conformance, parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { parseTogether } from './parse.js'
import { rust } from './reference.js'

conformance('Rust', rust(), {
  fixture: 'rust/every_kind.rs',
  marked: 'rust/marked.rs',
  expected: [
    '3 struct Größe',
    '4 enum Colour',
    '5 union Bits',
    '6 type Id',
    '8 trait Shape',
    '9 type Shape > Unit',
    '10 method Shape > area',
    '15 method Größe > load',
    '18 function Größe.load > inner (local)',
    '23 method Größe > area',
    '25 method Shape > boxed',
    '26 method (u8, u8) > area',
    '29 module tests',
    '30 function tests > match',
    '32 module elsewhere',
    '34 macro make',
    '35 function abs',
    '36 function raw',
    '39 struct Check (local)',
  ],
  tags: {
    Größe: ['decorated', 'generic'],
    Colour: ['not public'],
    area: ['in trait', 'signature'],
    load: ['async', 'generic', 'multi-line signature'],
    abs: ['not public', 'signature'],
    raw: ['const', 'unsafe'],
  },
  topLevel: 'Größe Colour Bits Id Shape area load area boxed area elsewhere make abs raw'.split(' '),
  // The parser recovers from this one, and prints a tree.
  broken: 'fn fine() {}\nfn broken() { let a = 1 let b = 2; }\n',
  version: /^1\.\d+\.\d+/,
  missing: rust({ command: 'no-such-rustc' }),
  more: {
    'edition-2015.rs': { source: 'trait Old { fn async(u8); }\n', expected: ['1 trait Old', '1 method Old > async'] },
    'edition-2024.rs': { source: 'fn new() { if let Some(a) = b && a {} }\n', expected: ['1 function new'] },
    'latin-1.rs': { source: Buffer.from('// caf\xe9\nfn f() {}\n', 'latin1'), expected: 'rejected' },
  },
})

test('a type with no name owns by its whole text, and what macros hold is unread', async ({ skip }) => {
  const types = ['&mut [core::mem::MaybeUninit<u8>]', "&'a [u8]", '[u8]', '*const [T; N]', '(::a::B, u8)', '&a::Named<T>']
  const macros =
    'cfg_if! {\n  fn hidden() {}\n}\nfn f() {\n  println!("a");\n  bitflags! { struct B; }\n}\nmacro_rules! m {\n() => {} }\n'
  const files = { 'owners.rs': types.map((type) => `impl A for ${type} { fn f() {} }\n`).join(''), 'macros.rs': macros }
  const { results } = await orSkip(skip, parseFiles(rust(), files))
  expect(results.get('owners.rs').map(({ owner }) => owner)).toEqual([
    '[MaybeUninit<u8>]',
    '[u8]',
    '[u8]',
    '[T; N]',
    '(B, u8)',
    'Named',
  ])
  expect(results.get('macros.rs').unread.map(String)).toEqual(['1,3', '6,6', '8,9'])
})

test('small files share a process only if each is whole', async ({ skip }) => {
  await orSkip(skip, parseFiles(rust(), { 'a.rs': '' }))
  const together = (...sources) =>
    parseTogether(
      'rustc',
      sources.map((source) => Buffer.from(source)),
    )
  expect(await together('#![cfg(a)]\n//! Doc.\nfn a() {} // no line break', '\n#[inline]\nfn b() {\n}\nm! {}\n')).toEqual([
    [{ name: 'a', kind: 'function', line: 3, endLine: 3, depth: 0, parameters: [], visibility: 'private', tags: ['not public'] }],
    { definitions: [expect.objectContaining({ name: 'b', headerLine: 2, line: 3, endLine: 4 })], unread: [[5, 5]] },
  ])
  expect(await together('fn a() {} /*', '*/ } mod b {')).toBeUndefined()
  expect(await together('mod a {', '} } mod b {')).toBeUndefined()
})
