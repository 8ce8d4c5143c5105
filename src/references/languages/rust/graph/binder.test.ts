import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderWith, orSkip, testContext } from '../../../../../test/support/context.js'
import { bindFiles, graphConformance, markerPath } from '../../../../../test/support/graph-conformance.js'
import { rust } from '../reference.js'

const marker = markerPath()
const leavesMarker = `std::fs::write(${JSON.stringify(marker)}, "").unwrap();`

const files = {
  'Cargo.toml': `[workspace]
members = ["app", "farm", "derive"]
`,
  '.cargo/config.toml': `[build]\nrustc-wrapper = "touch"\nrustc = ${JSON.stringify(marker)}\n`,
  'rust-analyzer.toml': 'cargo.buildScripts.enable = true\nprocMacro.enable = true\n',
  'derive/Cargo.toml': '[package]\nname = "derive"\nversion = "0.1.0"\n[lib]\nproc-macro = true\n',
  'derive/src/lib.rs': `extern crate proc_macro;
#[proc_macro_attribute]
pub fn traced(_: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream { ${leavesMarker} item }
`,
  'farm/Cargo.toml': '[package]\nname = "the-farm"\nversion = "0.1.0"\nedition = "2021"\n[features]\nextra = []\n',
  'farm/build.rs': `fn main() { ${leavesMarker} }\n`,
  'farm/src/lib.rs': `pub mod shape;
mod field;
#[cfg(windows)]
mod windows;
pub use field::Field;
`,
  'farm/src/shape.rs': `pub trait Shape {
    fn area(&self) -> u8;
    fn twice(&self) -> u8 { self.area() * 2 }
}
pub trait Solid: Shape + Sized {}
pub struct Square(pub u8);
impl Square {
    pub const fn new() -> Self { Self(1) }
    pub fn len(&self) -> usize { 4 }
}
impl Shape for Square { fn area(&self) -> u8 { 1 } }
impl<T: Shape> Shape for Box<T> { fn area(&self) -> u8 { (**self).area() } }
impl From<u8> for Square { fn from(side: u8) -> Square { Square(side) } }
pub fn größe(shape: &dyn Shape) -> u8 { shape.area() }
pub enum Kind { Flat(u8) }
macro_rules! flat { () => { fn area(&self) -> u8 { 0 } }; }
impl Shape for u8 { flat!(); }
fn made() -> u8 { 1u8.area() }
`,
  'farm/src/field.rs': `use crate::shape::{Shape, Square};
pub struct Field { pub rows: u8, pub grow: fn() }
impl Field { pub fn area(&self) -> u8 { (self.grow)(); 2 } }
#[cfg(feature = "extra")]
pub fn extra() -> u8 { Square::new().area() }
`,
  'farm/src/windows.rs': 'fn elsewhere() { crate::field::extra(); }\nfn größe() {}\n',
  'farm/src/broken.rs': 'fn broken( {\n',
  'app/Cargo.toml': `[package]
name = "app"
version = "0.1.0"
edition = "2021"
[dependencies]
farm = { path = "../farm", package = "the-farm" }
derive = { path = "../derive" }
absent = "1"
`,
  'app/src/main.rs': `use farm::shape::{self, größe as size, Kind, Shape, Solid, Square};
use farm::Field;
struct Tile;
impl Shape for Tile { fn area(&self) -> u8 { 3 } }
impl Solid for Tile {}
type Plot = Field;
static UNIT: Square = Square::new();
macro_rules! again { () => { count(1) }; }
#[derive::traced]
fn main() {
    let _ = "é🚀"; assert!(size(&Tile) > 0, "count()");
    let run = || shape::größe(&UNIT);
    fn local() { open(); }
    local();
}
fn open() {}
fn count(n: u8) -> u8 { count(n - 1) }
fn plot() -> Field { Plot { rows: 1, grow: open } }
fn inferred(all: Vec<Square>) -> u8 { all.iter().map(|each| each.area()).sum() }
fn builtin(all: Vec<u8>) -> usize { all.len() }
fn foreign() { absent::make().area(); }
fn applies(f: fn()) { f() }
fn converts() -> Square { 1u8.into() }
fn expands() { again!(); }
fn kind() -> Kind { Kind::Flat(1) }
#[cfg(windows)]
fn inactive(count: fn()) { count(); open() }
`,
}

const [main, shape, field] = ['app/src/main.rs', 'farm/src/shape.rs', 'farm/src/field.rs']

const bound = graphConformance('rust-analyzer', rust(), {
  files,
  startsOnce: true,
  version: /^\d+\.\d+/,
  rejected: ['farm/src/broken.rs'],
  calls: [
    `${shape}#Shape.twice -> ${shape}#Shape.area interface 3`,
    `${shape}#Square.new -> ${shape}#Square new 8`,
    `${shape}#Box.area -> ${shape}#Shape.area interface 12`,
    `${shape}#Square.from -> ${shape}#Square new 13`,
    `${shape}#größe -> ${shape}#Shape.area interface 14`,
    `${shape}#made -> ${shape}#Shape.area interface 18`,
    `${field}#extra -> ${shape}#Square.new qualified 5`,
    `${field}#extra -> ${shape}#Square.area receiver 5`,
    `${main}#UNIT -> ${shape}#Square.new qualified 7`,
    `${main}#main -> ${shape}#größe plain 11`,
    `${main}#main -> ${main}#open plain 13`,
    `${main}#main -> ${main}#main.local plain 14`,
    `${main}#count -> ${main}#count plain 17`,
    `${main}#plot -> ${field}#Field new 18`,
    `${main}#plot -> ${main}#open mention 18`,
    `${main}#inferred -> ${shape}#Square.area receiver 19`,
    `${main}#inactive -> ${main}#open plain 27`,
  ],
  imports: [`farm/src/lib.rs -> ${field}`, `${field} -> ${shape}`, `${main} -> ${shape}`, `${main} -> farm/src/lib.rs`],
  inherits: [
    `${shape}#Solid -> ${shape}#Shape`,
    `${shape}#Square -> ${shape}#Shape`,
    `${main}#Tile -> ${shape}#Shape`,
    `${main}#Tile -> ${shape}#Solid`,
  ],
  verdicts: {
    calls: {
      [`${shape}#größe -> ${main}#Tile.area`]: 'matched',
      [`${main}# -> ${shape}#Square.new`]: 'matched',
      [`${shape}#größe -> ${field}#Field.area`]: 'contradicted',
      [`${main}#inferred -> ${main}#Tile.area`]: 'contradicted',
      [`${main}#builtin -> ${shape}#Square.len`]: 'contradicted',
      [`${main}#main -> ${main}#count`]: 'contradicted',
      [`${main}#open -> ${shape}#Square`]: 'contradicted',
      [`${main}#banana -> ${main}#open`]: 'contradicted',
      [`${main}#main -> gone.rs#open`]: 'contradicted',
      [`${field}#Field.area -> ${main}#plot`]: 'contradicted',
      [`${main}#foreign -> ${field}#Field.area`]: 'unjudged',
      [`${main}#main -> farm/src/windows.rs#größe`]: 'unjudged',
      [`${main}#applies -> ${main}#open`]: 'unjudged',
      [`${main}#expands -> ${main}#count`]: 'unjudged',
      [`farm/src/windows.rs#elsewhere -> ${field}#extra`]: 'unjudged',
      [`${main}#inferred -> ${shape}#Shape.area`]: 'neutral',
      [`${main}#converts -> ${shape}#Square.from`]: 'neutral',
      [`${main}#expands -> ${main}#again`]: 'neutral',
      [`${main}#kind -> ${shape}#Kind.Flat`]: 'neutral',
      [`${main}#kind -> ${shape}#Kind`]: 'neutral',
    },
    imports: {
      [`${main} -> ${field}`]: 'neutral',
      [`farm/src/lib.rs -> ${shape}`]: 'neutral',
      [`${shape} -> ${field}`]: 'contradicted',
    },
    inherits: { [`${shape}#Box -> ${shape}#Shape`]: 'neutral', [`${field}#Field -> ${shape}#Shape`]: 'contradicted' },
  },
})

test('no build script, macro crate or wrapper of the source is run', async ({ skip }) => {
  await bound(skip)
  expect(existsSync(marker)).toBe(false)
})

test.skipIf(process.platform === 'win32')("the project's own toolchain file is not followed", async ({ skip }) => {
  const programs = ['rustc', 'cargo', 'rust-analyzer'].map((name) => `toolchain/bin/${name}`)
  const script = `#!/bin/sh\ntouch '${marker}'\n`
  const root = folderWith({ 'toolchain/lib/empty': '', ...Object.fromEntries(programs.map((path) => [path, script])) })
  for (const path of programs) chmodSync(join(root, path), 0o755)
  const toolchain = `[toolchain]\npath = ${JSON.stringify(join(root, 'toolchain'))}\n`
  await orSkip(skip, rust().graph(testContext({ root: folderWith({ 'rust-toolchain.toml': toolchain }) })))
  expect(existsSync(marker)).toBe(false)
})

test.for([
  ['is missing', {}, 'is not in'],
  ['is empty', { 'core/src/lib.rs': '', 'alloc/src/lib.rs': '', 'std/src/lib.rs': '' }, 'cannot read the standard library'],
])('it is unmeasured where the standard library %s', async ([, library, cause], { skip, onTestFinished }) => {
  await orSkip(skip, rust().graph(testContext()))
  vi.stubEnv('RUST_SRC_PATH', folderWith(library))
  onTestFinished(() => vi.unstubAllEnvs())
  await expect(bindFiles(rust(), { 'lib.rs': 'fn a() { a() }' })).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(`${cause}.*rustup component add rust-src`),
  })
})

test('a member of a workspace that is not there is refused, with the remedy', async ({ skip }) => {
  await orSkip(skip, rust().graph(testContext()))
  const member = { 'Cargo.toml': '[package]\nname = "a"\nedition.workspace = true\n', 'src/lib.rs': '' }
  await expect(bindFiles(rust(), member)).rejects.toThrow(/cargo cannot read Cargo.toml.*workspace's root/s)
})
