import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../test/support/context.js'
import { whileAlone, whileShared } from './quiet.js'

test('shared work overlaps, a timing overlaps nothing, and later work waits behind it', async () => {
  const folder = folderWith()
  const events = []
  const work = (name) => async () => {
    events.push(`+${name}`)
    await sleep(30)
    events.push(`-${name}`)
  }
  await Promise.all([
    whileShared(folder, testContext(), work('a')),
    whileShared(folder, testContext(), work('b')),
    whileAlone(folder, testContext(), work('T')),
    whileAlone(folder, testContext(), work('T')),
    whileShared(folder, testContext(), work('c')),
  ])
  expect(events.join('')).toMatch(/^\+a\+b-a-b\+T-T(\+T-T\+c-c|\+c-c\+T-T)$/)
  expect(readdirSync(folder)).toEqual([])
})

test('a worker that has died holds nothing', async () => {
  const { pid } = spawnSync(process.execPath, ['--version'])
  const folder = folderWith({ [`shared.${pid}.x`]: '', [`alone.${pid}.y`]: '' })
  expect(await whileAlone(folder, testContext(), async () => 'ran')).toBe('ran')
})

test('a throw and a cancelled wait both let go', async () => {
  const folder = folderWith()
  const cancel = new AbortController()
  const shared = whileShared(folder, testContext(), async () => {
    const waiting = whileAlone(folder, testContext({ signal: cancel.signal, progress: () => cancel.abort() }), async () => 'ran')
    await expect(waiting).rejects.toThrow('aborted')
    throw new Error('failed')
  })
  await expect(shared).rejects.toThrow('failed')
  expect(readdirSync(folder)).toEqual([])
})
