import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import glob from 'fast-glob'
import picomatch from 'picomatch'
import { RecallError } from '../../model/errors.js'
import { groupBy, own } from '../../model/order.js'
import type { Reference } from '../../references/contract.js'
import { shownPath } from '../../system/paths.js'
import { PINS, type Pin } from './corpora.js'

/** A suite to write: a language, and pinned code or a folder of the project. */
export interface Plan {
  reference: Reference
  corpus: Pin | { folder: string }
}

const NOT_SOURCE = [
  '**/node_modules/**',
  '**/{dist,build,out,target,coverage,vendor,venv,__pycache__}/**',
  '**/*.{config,recall,min,d}.*',
  '**/.pnp.*',
]
const MOST_LANGUAGES = 3

/** The recall files that the project has already. */
export async function existingSuites({ root, include }: { root: string; include: string[] }): Promise<string[]> {
  return (
    await glob(include, { cwd: root, ignore: ['**/node_modules/**'], followSymbolicLinks: false, suppressErrors: true })
  ).sort()
}

/** With `choose`, only the programming languages that have most files in the project, or in `folder`, are kept. */
export async function planSuites(
  references: readonly Reference[],
  choose: boolean,
  root: string,
  folder?: string,
): Promise<Plan[]> {
  const cwd = resolve(root, folder ?? '.')
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new RecallError(`--corpus ${folder}: ${cwd} is not a folder.`)
  const paths = await glob('**', { cwd, ignore: NOT_SOURCE, followSymbolicLinks: false, suppressErrors: true })
  const found = references.map((reference) => {
    const matches = picomatch([...reference.files])
    return { reference, files: paths.filter((path) => matches(path)) }
  })
  const chosen = choose
    ? found
        .filter(({ reference, files }) => files.length > 0 && isProgramming(reference))
        .sort((a, b) => b.files.length - a.files.length)
        .slice(0, MOST_LANGUAGES)
    : found
  if (chosen.length === 0) {
    throw new RecallError(
      'There is no source file here. Name the languages that your tool reads, as in: vitest-recall init python',
    )
  }
  return chosen.map(({ reference, files }) => {
    const pin = folder === undefined ? own(PINS, reference.language) : undefined
    if (pin) return { reference, corpus: pin }
    if (files.length === 0) {
      throw new RecallError(
        `There is no ${reference.language} file in ${cwd} to measure on. Put some in a folder, and name it with --corpus.`,
      )
    }
    return { reference, corpus: { folder: folder === undefined ? busiestFolder(files) : shownPath(root, cwd) } }
  })
}

function isProgramming({ kinds }: Reference): boolean {
  return kinds.includes('function') || kinds.includes('method')
}

function busiestFolder(files: readonly string[]): string {
  const byFolder = groupBy(files, (path) => (path.includes('/') ? path.slice(0, path.indexOf('/')) : '.'))
  const [busiest] = [...byFolder].sort(([, a], [, b]) => b.length - a.length)
  return busiest?.[0] ?? '.'
}
