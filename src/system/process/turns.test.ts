import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { turnsIn } from './turns.js'

test('shared work overlaps, a timing overlaps nothing, and later work waits behind it', async () => {
  const folder = folderWith()
  const events = []
  const work = (name) => async () => {
    events.push(`+${name}`)
    await sleep(30)
    events.push(`-${name}`)
  }
  await Promise.all([
    turnsIn(folder, testContext()).shared(work('a')),
    turnsIn(folder, testContext()).shared(work('b')),
    turnsIn(folder, testContext()).alone(work('T')),
    turnsIn(folder, testContext()).alone(work('T')),
    turnsIn(folder, testContext()).shared(work('c')),
  ])
  expect(events.join('')).toMatch(/^\+a\+b-a-b\+T-T(\+T-T\+c-c|\+c-c\+T-T)$/)
  expect(existsSync(folder)).toBe(false)
})

test('a worker that has died holds nothing', async () => {
  const { pid } = spawnSync(process.execPath, ['--version'])
  const folder = folderWith({ [`shared.${pid}.x`]: '', [`alone.${pid}.y`]: '' })
  expect(await turnsIn(folder, testContext()).alone(async () => 'ran')).toBe('ran')
})

test('a throw and a cancelled wait both let go', async () => {
  const folder = folderWith()
  const cancel = new AbortController()
  const shared = turnsIn(folder, testContext()).shared(async () => {
    const waiting = turnsIn(folder, testContext({ signal: cancel.signal, progress: () => cancel.abort() })).alone(
      async () => 'ran',
    )
    await expect(waiting).rejects.toThrow('aborted')
    throw new Error('failed')
  })
  await expect(shared).rejects.toThrow('failed')
  expect(existsSync(folder)).toBe(false)
})
