import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { expect, onTestFinished, vi } from 'vitest'
import { LIMITS } from '../../src/system/limits.js'

/** Lowers limits for one test, so that it need not reach the real ones. */
export function lowerLimits(limits) {
  const before = { ...LIMITS }
  Object.assign(LIMITS, limits)
  onTestFinished(() => void Object.assign(LIMITS, before))
}

export function stubEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** A zombie counts as ended: in a container nothing may reap it. */
function isRunning(pid) {
  try {
    process.kill(pid, 0)
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

export async function expectEnded(pid) {
  expect(Number(pid)).toBeGreaterThan(0)
  await expect.poll(() => isRunning(Number(pid)), { timeout: 10_000 }).toBe(false)
}

/** The URL of a built module, as a literal for a script that runs in a process of its own. */
export function built(path) {
  return JSON.stringify(new URL(`../../build/${path}`, import.meta.url).href)
}

export function runScript(script, options = {}) {
  return spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8', timeout: 60_000, ...options })
}
