import { existsSync, readdirSync, utimesSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, writeTree } from '../../../test/support/context.js'
import { built, runScript, stubEnv } from '../../../test/support/faults.js'
import { temporaryFolder } from './cleanup.js'
import { joinRun, removeDiscarded, sweepAbandoned } from './run-folder.js'

test("a killed process's folder is swept, and one that may be in use is not", () => {
  const tmp = folderWith()
  stubEnv({ TMPDIR: tmp, TEMP: tmp })
  const { stdout: killed, pid } = runScript(`
    const { temporaryFolder } = await import(${built('system/process/cleanup.js')})
    process.stdout.write(temporaryFolder().path, () => process.kill(process.pid, 'SIGKILL'))`)
  const live = temporaryFolder()
  const [elsewhere, stale] = [`recall-000000-${pid}-abcdef`, `recall-000000-${pid}-oldest`]
  for (const folder of [killed, ...[elsewhere, stale, 'recall-mine'].map((name) => join(tmp, name))])
    writeTree(folder, { '.env': '' })
  for (const name of [stale, 'recall-mine']) utimesSync(join(tmp, name), 0, 0)
  sweepAbandoned()
  expect(readdirSync(tmp).sort()).toEqual([elsewhere, basename(live.path), 'recall-mine'].sort())
  live.remove()
})

test('in a run, a removed folder leaves its place at once, and the disk when the main process sweeps', async () => {
  const run = folderWith()
  joinRun(run)
  onTestFinished(() => joinRun(undefined))
  const [gone, inUse] = [temporaryFolder(), temporaryFolder()]
  for (const { path } of [gone, inUse]) writeTree(path, { 'deep/a.py': '' })
  gone.remove()
  expect(existsSync(gone.path)).toBe(false)
  removeDiscarded(run, new Set())
  await expect.poll(() => readdirSync(run)).toEqual([basename(inUse.path)])
  expect(readdirSync(inUse.path)).toEqual(['deep'])
  inUse.remove()
})
