import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext, writeTree } from '../../../../../test/support/context.js'
import { libraryFor, readLibrary } from './library.js'

const FILES = { 'core/src/lib.rs': '', 'alloc/src/lib.rs': '', 'std/src/lib.rs': '', 'std/src/io/mod.rs': 'fn a() { 1 }' }

test('an edit to any file of the library retires its abridged copy, and the key of every graph', async () => {
  const [folder, context] = [folderWith(FILES), testContext({ cacheDir: folderWith() })]
  const abridged = async () => readFileSync(join(await libraryFor([], readLibrary(folder), context), 'std/src/io/mod.rs'), 'utf8')
  const { hash } = readLibrary(folder)
  expect(await abridged()).toBe('fn a() {}')
  writeTree(folder, { 'std/src/io/mod.rs': 'fn b() { 1 }' })
  expect(await abridged()).toBe('fn b() {}')
  expect(readLibrary(folder).hash).not.toBe(hash)
})

test.for(['use std::{arch::x86_64};', 'use core::simd::u8x4;'])('the whole library is read for `%s`', async (text) => {
  const folder = folderWith(FILES)
  expect(await libraryFor(['', text], readLibrary(folder), testContext({ cacheDir: folderWith() }))).toBe(folder)
})
