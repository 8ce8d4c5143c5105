import { inert } from '../../report/render/plain.js'

const QUIET_MS = 4000

/** Says what is going on once work has taken a while, and then every few seconds. */
export function progressLog(suite: string): { say(text: string): void; stop(): void } {
  let latest = ''
  let last = performance.now()
  const flush = () => {
    if (!latest || performance.now() - last < QUIET_MS) return
    // Straight to stderr: Vitest's console would wait for synchronous work, and stdout may be a machine's.
    process.stderr.write(`${inert(`[recall] ${suite}: ${latest}`)}\n`)
    latest = ''
    last = performance.now()
  }
  const timer = setInterval(flush, 500).unref()
  return {
    say(text) {
      latest = text
      flush()
    },
    stop: () => clearInterval(timer),
  }
}
