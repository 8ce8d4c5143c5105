import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { execa } from 'execa'
import { repository } from './projects.mjs'

export function vitest(cwd, args, options = {}) {
  return execa(process.execPath, [join(repository, 'node_modules/vitest/vitest.mjs'), ...args], {
    cwd,
    env: { NO_COLOR: '1' },
    ...options,
  })
}

export async function wallTime(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** In MB, over a process and all its descendants together, with shared pages counted once. Undefined without /proc. */
export async function peakMemory(child) {
  let peak = 0
  const timer = setInterval(() => {
    peak = Math.max(peak, treeMemory(child.pid))
  }, 25)
  await child.finally(() => clearInterval(timer))
  return existsSync('/proc/self/smaps_rollup') ? (peak * 1024) / 1e6 : undefined
}

function treeMemory(pid) {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1])
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '),
    )
    return children.filter(Boolean).reduce((sum, child) => sum + treeMemory(child), own)
  } catch {
    // It ended between two reads.
    return 0
  }
}

/** Starts watch mode. `rerun` times a save until `marker` is printed. */
export async function watching(cwd) {
  const child = vitest(cwd, ['--watch'], { buffer: false, reject: false })
  let output = ''
  child.stdout.on('data', (chunk) => {
    output += chunk
  })
  const until = async (pattern) => {
    while (!pattern.test(output)) await once(child.stdout, 'data', { signal: AbortSignal.timeout(60_000) })
  }
  const settle = () => until(/for file changes/).then(() => setTimeout(500))
  await settle()
  return {
    async rerun(save, marker) {
      output = ''
      const ms = await wallTime(() => Promise.all([save(), until(marker)]))
      await settle()
      return ms
    },
    stop: () => child.kill() && child,
  }
}
