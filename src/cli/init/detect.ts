import glob from 'fast-glob'
import picomatch from 'picomatch'
import { dir } from '../../corpus/dir.js'
import { loadCorpus } from '../../corpus/load.js'
import { groupBy } from '../../model/order.js'
import type { Reference } from '../../references/contract.js'
import { parseSource } from '../../references/parse.js'
import type { RunContext } from '../../system/context.js'
import { withParser } from '../languages.js'

export interface Detected {
  reference: Reference
  /** The top folder that has most of the language's files, if any has some. */
  folder: string | undefined
  exclude: string[]
  /** Why this machine cannot measure it yet. */
  missing: string | undefined
}

const NOT_SOURCE = [
  '**/node_modules/**',
  '**/{dist,build,out,target,coverage,vendor,venv,__pycache__}/**',
  '**/*.{config,recall,min,d}.*',
]
const MOST_LANGUAGES = 3

/** The recall files that the project has already. */
export function existingSuites({ root, include }: { root: string; include: string[] }): Promise<string[]> {
  return glob(include, { cwd: root, ignore: ['**/node_modules/**'], followSymbolicLinks: false, suppressErrors: true })
}

/** Where each language's files are. With `choose`, only the programming languages with most files are kept. */
export async function detect(references: readonly Reference[], choose: boolean, context: RunContext): Promise<Detected[]> {
  const paths = await glob('**', { cwd: context.root, ignore: NOT_SOURCE, followSymbolicLinks: false, suppressErrors: true })
  const ranked = references
    .filter(({ kinds }) => !choose || kinds.some((kind) => kind === 'function' || kind === 'method'))
    .map((reference) => {
      const matches = picomatch([...reference.files])
      const byFolder = groupBy(
        paths.filter((path) => matches(path)),
        (path) => (path.includes('/') ? path.slice(0, path.indexOf('/')) : '.'),
      )
      const [[folder, files] = [undefined, []]] = [...byFolder].sort((a, b) => b[1].length - a[1].length)
      return { reference, folder, count: files.length }
    })
    .sort((a, b) => b.count - a.count)
  const detected: Detected[] = []
  for (const { reference, folder } of ranked) {
    if (choose && (folder === undefined || detected.length === MOST_LANGUAGES)) break
    // Else an edit to the suite itself would change its corpus.
    const exclude = folder === '.' ? ['*/**', '*.{config,recall}.*'] : []
    const result = await withParser(reference, context, async (parser) => {
      if (folder === undefined) return { defines: false }
      const { sources } = await loadCorpus([dir(folder, { exclude })], reference.files, context)
      const parsed = await Promise.all(sources.map((source) => parseSource(reference, parser, source, context)))
      return {
        defines: parsed.some((files) =>
          [...files.values()].some((each) => Array.isArray(each) && each.some(({ local, debatable }) => !local && !debatable)),
        ),
      }
    })
    const usable = 'missing' in result || result.defines
    if (usable || !choose)
      detected.push({
        reference,
        folder: usable ? folder : undefined,
        exclude,
        missing: 'missing' in result ? result.missing : undefined,
      })
  }
  return detected
}
