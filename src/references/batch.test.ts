import { expect, test } from 'vitest'
import { parseFiles } from '../../test/support/conformance.js'
import { lowerLimits } from '../../test/support/faults.js'
import { toy } from '../../test/support/toy.js'

// It runs each file, and then lists one class named after it.
const HELPER = `
const fs = require('node:fs')
const print = (text) => fs.writeSync(1, text)
print('[runtime] a banner\\n')
for (const path of fs.readFileSync(0, 'utf8').split('\\0').filter(Boolean)) {
  const answer = eval(fs.readFileSync(path, 'utf8'))
  print(JSON.stringify(answer?.error ? answer : [{ kind: 'class', name: require('node:path').basename(path, '.toy') }]) + '\\n')
}`

async function parse(codes, { script = HELPER, bytesPerProcess } = {}) {
  const batch = { command: process.execPath, args: ['-e', script], bytesPerProcess }
  const reference = toy({ load: async () => ({ name: 'toy', version: '1', tier: 'own', batch }) })
  const { results } = await parseFiles(
    reference,
    Object.fromEntries(Object.entries(codes).map(([name, code]) => [`${name}.toy`, code])),
  )
  return Object.fromEntries(
    [...results].map(([path, parsed]) => [path.slice(0, -4), parsed[0]?.name ?? `${parsed.reason}: ${parsed.error}`]),
  )
}

test('the three rejections differ, and none takes another file', async () => {
  const codes = {
    a: '({ error: "bad token in " + path })',
    b: '',
    c: '({ error: "not UTF-8", reason: "unreadable" })',
    d: 'print("[{"); console.error("segfault"); process.exit(139)',
    e: '',
    f: 'process.exit(0)',
    'g 地図': '',
  }
  expect(await parse(codes)).toEqual({
    a: 'syntax error: bad token in a.toy',
    b: 'b',
    c: 'unreadable: not UTF-8',
    d: 'parser crashed: the parser exited with code 139: segfault',
    e: 'e',
    f: 'parser crashed: the parser exited with code 0',
    'g 地図': 'g 地図',
  })
})

test('a stall costs one file', async () => {
  lowerLimits({ parserStallMs: 2000 })
  const stall = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'
  expect(await parse({ a: '', b: stall, c: '' })).toEqual({
    a: 'a',
    b: 'parser crashed: the parser gave no answer in 2 s',
    c: 'c',
  })
})

test('a run of bad files is told from a helper that does not start', async () => {
  const codes = { a: 'process.exit(1)', b: 'process.exit(1)', c: 'process.exit(1)', d: '' }
  expect(await parse(codes)).toMatchObject({ c: expect.stringContaining('parser crashed'), d: 'd' })
  await expect(parse(codes, { script: 'throw new Error("no module")' })).rejects.toThrow(/does not start.*no module/s)
})

test('several processes each answer for their own files', async () => {
  expect(await parse({ a: '1', b: '12345', c: '1', d: '12' }, { bytesPerProcess: 1 })).toEqual({ a: 'a', b: 'b', c: 'c', d: 'd' })
})

test('answers that fall out of step are refused, not given to other files', async () => {
  await expect(parse({ a: 'print("warning: ")', b: '' })).rejects.toThrow('printed an answer that is not JSON: warning: [')
  await expect(parse({ a: 'print("[]\\n")', b: '' })).rejects.toThrow('printed more answers than the 2 files')
})
