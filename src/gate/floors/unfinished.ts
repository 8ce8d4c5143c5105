// No file system replaces several files at once. So a note stands beside a suite's files while they are replaced, by which
// the next reader can tell that only some were: a ledger that is ahead of its floors would hide what it took in.
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { RecallError } from '../../model/errors.js'
import { digest } from '../../system/files/hash.js'
import { clean, readTextIfPresent } from '../../system/files/text.js'

/** By file name, the hash of its old text and of its new. */
const noteSchema = z.record(z.string(), z.tuple([z.string(), z.string()]))

export function notePath(floorsFile: string): string {
  return join(dirname(floorsFile), `.${basename(floorsFile, '.json')}.unfinished`)
}

export function noteOn(files: readonly [path: string, text: string][]): string {
  const hashes = files.map(([path, text]) => [basename(path), [hashOf(readTextIfPresent(path)), hashOf(text)]])
  return `${JSON.stringify(Object.fromEntries(hashes))}\n`
}

/** A note that is left over means nothing once the files are all old, or all new. */
export function refuseUnfinished(floorsFile: string, shown: string): void {
  const text = readTextIfPresent(notePath(floorsFile))
  if (text === undefined) return
  const files = Object.entries(noteSchema.safeParse(parsed(text)).data ?? {}).map(([name, hashes]) => ({
    name,
    age: hashes.indexOf(hashOf(readTextIfPresent(join(dirname(floorsFile), basename(name))))),
  }))
  const [old, replaced] = [0, 1].map((wanted) => files.filter(({ age }) => age === wanted).map(({ name }) => name))
  if (!old?.length || !replaced?.length) return
  throw new RecallError(
    `The files of ${shown} disagree: a command was cut short after it wrote ${replaced.join(' and ')}, and before ${old.join(' and ')}. Restore ${replaced.join(' and ')} from version control, or delete what is new there, and run the command again.`,
  )
}

function hashOf(text: string | undefined): string {
  return text === undefined ? '' : digest([clean(text)])
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
