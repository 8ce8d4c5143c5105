import { randomUUID } from 'node:crypto'
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { codeOf, messageOf, RecallError } from '../model/errors.js'
import { holdingSignals } from './cleanup.js'
import { renameWithRetries } from './rename.js'

/**
 * Replaces files together. All are written beside their targets before any is renamed, so a full disk or an
 * interruption leaves the old ones whole. Unchanged files are left alone, or watch mode would loop.
 * Returns the paths that changed.
 */
export function writeFiles(files: Iterable<[path: string, content: string]>): string[] {
  const staged: { path: string; target: string; temporary: string }[] = []
  let current = ''
  return holdingSignals(() => {
    try {
      for (const [path, content] of files) {
        current = path
        const exists = existsSync(path)
        if (exists && readFileSync(path, 'utf8') === content) continue
        const target = exists ? realpathSync(path) : path
        const temporary = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.tmp`)
        mkdirSync(dirname(target), { recursive: true })
        staged.push({ path, target, temporary })
        writeDurably(temporary, content)
      }
      for (const { temporary, target } of staged) renameWithRetries(temporary, target)
      return staged.map(({ path }) => path)
    } catch (error) {
      for (const { temporary } of staged) rmSync(temporary, { force: true })
      const remedy = codeOf(error) === 'ENOSPC' ? 'The disk is full: free some space' : 'Check the folder and its permissions'
      throw new RecallError(
        `Cannot write ${current}: ${messageOf(error)}. ${remedy}, then run again. The old files are unchanged.`,
      )
    }
  })
}

function writeDurably(path: string, content: string): void {
  const descriptor = openSync(path, 'wx')
  try {
    writeFileSync(descriptor, content)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}
