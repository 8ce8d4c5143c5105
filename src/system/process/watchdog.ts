// A thread that ends the process when a tool blocks it beyond the reach of any timer.
import { writeSync } from 'node:fs'
import { parentPort } from 'node:worker_threads'

interface Guard {
  ms: number
  subject: string
}

/** With `guard`, starts a watch. Without, ends the one of that id. `groups` are the processes to end with this one. */
export type WatchdogOrder = { id: number; guard?: Guard } | { groups: number[] }

const GRACE_MS = 5000
const timers = new Map<number, NodeJS.Timeout>()
let groups: number[] = []

parentPort?.on('message', (order: WatchdogOrder) => {
  if ('groups' in order) {
    groups = order.groups
    return
  }
  const { id, guard } = order
  clearTimeout(timers.get(id))
  timers.delete(id)
  if (guard) timers.set(id, setTimeout(endProcess, Math.min(guard.ms + GRACE_MS, 2 ** 31 - 1), guard))
})

function endProcess({ ms, subject }: Guard): void {
  const cause = `the tool ran out of time after ${ms / 1000} s on ${JSON.stringify(subject)} and cannot be interrupted`
  writeSync(2, `\nvitest-recall: ${cause}, so its process is ended. Mend the loop, or raise the population's \`timeout\`.\n`)
  for (const pid of [...groups.map((group) => -group), process.pid]) {
    try {
      process.kill(pid, 'SIGKILL')
    } catch {
      // It has gone already.
    }
  }
}
