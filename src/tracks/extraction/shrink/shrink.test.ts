import { expect, test } from 'vitest'
import { orSkip, testContext } from '../../../../test/support/context.js'
import { parseToy, trackOn } from '../../../../test/support/toy.js'
import { npm } from '../../../corpus/npm.js'
import { python } from '../../../references/languages/python/reference.js'
import { perFile } from '../../../tools/per-file/population.js'

async function shrink(track, target = {}) {
  const session = await track.open(testContext())
  const shrunk = await session.shrink('tool', target).finally(() => session.close())
  return { ...shrunk, text: Buffer.from(shrunk.base64, 'base64').toString() }
}

const functions = (from, to) => Array.from({ length: to - from }, (_, index) => `function f${from + index}\r\n`).join('')

test('keeps the distant line that causes the miss, and the bytes of both', async () => {
  const tool = perFile(({ source }) => parseToy(source.split('"größe')[0]))
  const track = trackOn({ 'a.toy': `${functions(0, 50)}"größe\r\n${functions(50, 200)}` }, tool)
  expect(await shrink(track, { name: 'f150' })).toMatchObject({
    name: 'f150',
    linesBefore: 201,
    text: '"größe\r\nfunction f150\r\n',
  })
})

test('a miss that comes from a cap keeps just enough before it', async () => {
  const tool = perFile(({ source }) => parseToy(source).slice(0, 5))
  const { text } = await shrink(trackOn({ 'a.toy': functions(0, 60) }, tool), { file: 'a.toy', name: '40' })
  expect(text).toMatch(/^(function f\d+\r\n){5}function f39\r\n$/)
})

test('cuts a real file of 3,000 lines to a few that still parse', async ({ skip }) => {
  const oneLineSignatures = perFile(({ source }) => {
    let owner = ''
    return Array.from(source.matchAll(/^class (\w+)|^ +def (\w+)\(.*\):/gm), ([, type, name]) => {
      owner = type ?? owner
      return type ? { name: type, kind: 'class' } : { name, kind: 'method', owner }
    })
  })
  const corpus = npm('node-gyp@12.4.0', { include: '**/xcodeproj_file.py' })
  const track = trackOn({}, oneLineSignatures, { reference: python(), corpus })
  const shrunk = await orSkip(skip, shrink(track, { name: 'XCTarget.__init__' }))
  expect(shrunk.linesBefore).toBeGreaterThan(3000)
  expect(shrunk.tags).toContain('multi-line signature')
  expect(shrunk.text).toMatch(/^class XCTarget.*\n +def __init__\(\n(.*\n){1,3}$/)
})

test('says when there is nothing to shrink', async () => {
  const files = { 'a.toy': 'class A' }
  await expect(
    shrink(
      trackOn(
        files,
        perFile(({ source }) => parseToy(source)),
      ),
    ),
  ).rejects.toThrow('misses nothing in the corpus')
  const byPath = perFile(({ source, path }) => (path === 'a.toy' ? [] : parseToy(source)))
  await expect(shrink(trackOn(files, byPath))).rejects.toThrow('the miss depends on other files or on its path')
})
