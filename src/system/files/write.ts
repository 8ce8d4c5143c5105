import { randomUUID } from 'node:crypto'
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { codeOf, messageOf, RecallError } from '../../model/errors.js'
import { holdingSignals } from '../process/cleanup.js'
import { renameWithRetries } from './rename.js'

type File = [path: string, content: string]

const TEMPORARY = /^\.(.+)\.[0-9a-f]{8}\.tmp$/

/**
 * Replaces files together. All are written in full before any is renamed, so a full disk or an interruption leaves the
 * old ones whole. They are written in `scratch`, if given, so that a kill leaves nothing beside them to be committed.
 * Unchanged files are left alone, or watch mode would loop. Returns the paths that changed.
 */
export function writeFiles(files: Iterable<File>, scratch?: string): string[] {
  const staged: { file: File; target: string; temporary: string }[] = []
  const replaced: string[] = []
  let current = ''
  return holdingSignals(() => {
    try {
      for (const [path, content] of files) {
        current = path
        const exists = existsSync(path)
        const bytes = Buffer.from(content)
        if (exists && statSync(path).size === bytes.length && readFileSync(path).equals(bytes)) continue
        const target = exists ? realpathSync(path) : path
        const temporary = join(scratch ?? dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.tmp`)
        for (const each of [target, temporary]) mkdirSync(dirname(each), { recursive: true })
        removeLeftovers(target)
        staged.push({ file: [path, content], target, temporary })
        writeDurably(temporary, bytes)
      }
      for (const { file, temporary, target } of staged) {
        current = file[0]
        renameWithRetries(temporary, target)
        replaced.push(current)
      }
    } catch (error) {
      for (const { temporary } of staged) rmSync(temporary, { force: true })
      // No rename crosses file systems.
      if (scratch === undefined || codeOf(error) !== 'EXDEV') throw writeError(current, error, replaced)
      writeFiles(staged.map(({ file }) => file))
    }
    return staged.map(({ file: [path] }) => path)
  })
}

/** What a process that was killed left beside this file. */
function removeLeftovers(target: string): void {
  const leftovers = readdirSync(dirname(target)).filter((name) => TEMPORARY.exec(name)?.[1] === basename(target))
  for (const name of leftovers) rmSync(join(dirname(target), name), { force: true })
}

function writeDurably(path: string, content: Buffer): void {
  const descriptor = openSync(path, 'wx')
  try {
    writeFileSync(descriptor, content)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

function writeError(path: string, error: unknown, replaced: readonly string[]): RecallError {
  const remedy = codeOf(error) === 'ENOSPC' ? 'The disk is full: free some space' : 'Check the folder and its permissions'
  const names = replaced.map((each) => basename(each)).filter((name) => !name.startsWith('.'))
  const state =
    names.length === 0
      ? 'The old files are unchanged'
      : `Only ${names.join(', ')} ${names.length === 1 ? 'was' : 'were'} replaced`
  return new RecallError(`Cannot write ${path}: ${messageOf(error)}. ${remedy}, then run again. ${state}.`)
}
