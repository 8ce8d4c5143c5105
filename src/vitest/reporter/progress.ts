import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inert } from '../../report/render/plain.js'
import { type StatusLine, statusLine } from './status-line.js'

/** Shows what the workers are doing, between the start and the end of a run. */
export interface ProgressDisplay {
  start(): void
  stop(): void
}

const REDRAW_MS = 250
const QUIET_MS = 1000
const LOG_MS = 10_000

const displays = new Map<string, ProgressDisplay>()

/** One for all reporters of a process. Ask for it before Vitest makes its own reporters, which take over the streams. */
export function progressDisplay(folder: string): ProgressDisplay {
  const { CI, TERM } = process.env
  const isTerminal = process.stderr.isTTY && TERM !== 'dumb' && !CI
  const display = displays.get(folder) ?? displayOn(folder, isTerminal ? statusLine() : undefined)
  displays.set(folder, display)
  return display
}

/** With no line to update, it writes to the log. That is stderr, as stdout may be a machine's. */
export function displayOn(folder: string, line: StatusLine | undefined): ProgressDisplay {
  let timer: NodeJS.Timeout | undefined
  return {
    start() {
      const started = performance.now()
      const show = () => {
        const [elapsed, work] = [performance.now() - started, workIn(folder)]
        const text = work && elapsed >= QUIET_MS ? inert(`[recall ${Math.round(elapsed / 1000)}s] ${work}`) : ''
        if (line) line.show(text)
        else if (text) process.stderr.write(`${text}\n`)
      }
      clearInterval(timer)
      timer = setInterval(show, line ? REDRAW_MS : LOG_MS).unref()
    },
    stop() {
      clearInterval(timer)
      line?.show('')
      // A worker that was killed leaves its last word.
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

function workIn(folder: string): string {
  const texts = unlessGone(() => readdirSync(folder))?.map((name) => unlessGone(() => readFileSync(join(folder, name), 'utf8')))
  return (texts ?? []).filter(Boolean).sort().join('; ')
}

function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
