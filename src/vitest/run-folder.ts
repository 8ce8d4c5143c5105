import { randomBytes } from 'node:crypto'
import type { Vitest } from 'vitest/node'
import { buildsIn, removeDiscarded, removeFolder, stampedPath, sweepAbandoned } from '../system/process/run-folder.js'

const SWEEP_MS = 1000
const folders = new WeakMap<Vitest, string>()

/** The folder that the workers of all projects share. It goes when Vitest closes or exits, as it does on Ctrl-C. */
export function runFolderOf(vitest: Vitest): string {
  const known = folders.get(vitest)
  if (known) return known
  sweepAbandoned()
  const folder = stampedPath() + randomBytes(3).toString('hex')
  const sweeper = setInterval(removeDiscarded, SWEEP_MS, folder, new Set()).unref()
  const remove = () => {
    clearInterval(sweeper)
    removeFolder(folder)
  }
  folders.set(vitest, folder)
  process.once('exit', remove)
  vitest.onClose(remove)
  return folder
}

/** Each rerun builds its tools again. */
export function forgetBuilds(vitest: Vitest): void {
  removeFolder(buildsIn(runFolderOf(vitest)))
}
