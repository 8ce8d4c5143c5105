import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onExit } from 'signal-exit'

export interface TemporaryFolder {
  path: string
  remove(): void
}

/** A new folder that is also removed if the process exits or is interrupted first. */
export function temporaryFolder(parent = tmpdir()): TemporaryFolder {
  // Only the native call expands a Windows short name such as RUNNER~1, as the paths that a tool prints do.
  const path = realpathSync.native(mkdtempSync(join(parent, 'recall-')))
  const erase = () => rmSync(path, { recursive: true, force: true, maxRetries: 3 })
  const forget = onExit(erase, { alwaysLast: true })
  return {
    path,
    remove() {
      forget()
      erase()
    },
  }
}

/** Runs synchronous work to its end. While a handler is installed, a signal waits for the event loop. */
export function holdingSignals<Result>(work: () => Result): Result {
  const forget = onExit(() => {})
  try {
    return work()
  } finally {
    // An overdue timer runs before the loop reads signals, and one that has lost its handler by then is dropped.
    setTimeout(() => setImmediate(forget), 10)
  }
}
