import fs from 'stubborn-fs'

/**
 * On Windows a virus scanner or an indexer holds a new file for a moment, so a refused rename is tried again.
 * write-file-atomic does not retry. atomically does, but takes over Vitest's signals as soon as it is imported.
 */
export function renameWithRetries(from: string, to: string): void {
  fs.retry.renameSync({ timeout: 2000 })(from, to)
}
