import { mkdtempSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { onExit } from 'signal-exit'
import { discard, removeFolder, runFolder, stampedPath } from './run-folder.js'

export interface TemporaryFolder {
  path: string
  /** Never throws. What a surviving process still holds goes with the run's folder, or is swept by the next run. */
  remove(): void
}

/** A new folder that is also removed if the process exits or is interrupted first. By default it lies in the run's folder. */
export function temporaryFolder(parent = runFolder()): TemporaryFolder {
  // Only the native call expands a Windows short name such as RUNNER~1, as the paths that a tool prints do.
  const path = realpathSync.native(mkdtempSync(parent ? join(parent, 'recall-') : stampedPath()))
  const forget = onExit(() => removeFolder(path), { alwaysLast: true })
  return {
    path,
    remove() {
      forget()
      discard(path)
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
