import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inert } from '../../report/render/plain.js'

/** What one measurement is doing. */
export interface Progress {
  say(text: string): void
  stop(): void
}

const EVERY_MS = 200

/** Keeps the latest word in a file, where the reporter finds it even while this thread is busy with a synchronous tool. */
export function progressIn(folder: string, subject: string): Progress {
  const file = join(folder, randomUUID())
  let [latest, written, writtenAt] = ['', '', 0]
  const write = () => {
    if (latest === written) return
    ;[written, writtenAt] = [latest, performance.now()]
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      writeFileSync(file, `${subject}: ${latest}`)
    } catch {
      // The measurement goes on unseen.
    }
  }
  const steps = new Set<string>()
  const timer = setInterval(write, EVERY_MS).unref()
  return {
    say(text) {
      latest = text
      // A new step is written at once, as the next chance may be far off. A new count can wait, though two steps take turns.
      const step = stepOf(text)
      if (!steps.has(step) || performance.now() - writtenAt >= EVERY_MS) write()
      steps.add(step)
    },
    stop() {
      clearInterval(timer)
      if (written) rmSync(file, { force: true })
    },
  }
}

/** Prints each of a suite's warnings once. On stderr, as stdout may be a machine's. */
export function warnOnce(suite: string): (text: string) => void {
  const said = new Set<string>()
  return (text) => {
    if (!said.has(text)) process.stderr.write(`${inert(`[recall] ${suite}: ${text}`)}\n`)
    said.add(text)
  }
}

function stepOf(text: string): string {
  return text.split(' ', 3).join(' ').replace(/\d+/g, '')
}
