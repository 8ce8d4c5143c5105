import { realpathSync } from 'node:fs'
import { posix } from 'node:path'
import { type Corpus, loadCorpus } from '../corpus/load.js'
import type { Source } from '../corpus/source.js'
import { codeOf, RecallError } from '../model/errors.js'
import { foreignIndex } from '../references/scip/freshness.js'
import { indexFile } from '../references/scip/index-file.js'
import type { IndexFile, ScipIndex } from '../references/scip/read.js'
import type { ScipReference } from '../references/scip/scip.js'
import type { RunContext } from '../system/context.js'
import { documentPath } from '../tools/scip/path.js'

export interface IndexedCorpus<Index> {
  corpus: Corpus
  /** In the order of the corpus's sources. */
  indexes: [Index, ...Index[]]
}

/** Reads each source's index, then the corpus: an index names no language, so its paths say which files count. */
export async function loadIndexedCorpus<Index extends ScipIndex>(
  reference: ScipReference,
  sources: readonly Source[],
  read: (file: IndexFile, signal: AbortSignal) => Promise<Index>,
  context: RunContext,
): Promise<IndexedCorpus<Index>> {
  const indexes: Index[] = []
  const located: Source[] = []
  for (const source of sources) {
    const root = realpathSync.native(await source.locate(context))
    const file = await indexFile(reference, { name: source.name, root }, context)
    context.progress(`reading the index of ${source.name}`)
    indexes.push(await read(file, context.signal))
    located.push({ ...source, locate: async () => root })
  }
  const first = indexes[0] as Index
  if (!indexes.some((index) => index.documents.some(({ path }) => path))) throw foreignIndex(first, 'the corpus', undefined)
  const corpus = await loadCorpus(located, patternsOf(indexes), context).catch((error) => {
    if (codeOf(error) !== 'NOTHING_SELECTED') throw error
    throw new RecallError(`${error.message} ${first.name} has paths such as ${JSON.stringify(first.documents[0]?.path)}.`)
  })
  return { corpus, indexes: [first, ...indexes.slice(1)] }
}

function patternsOf(indexes: readonly ScipIndex[]): string[] {
  const patterns = indexes.flatMap((index) =>
    index.documents.map((document) => {
      const name = posix.basename(documentPath(index, document))
      const extension = posix.extname(name)
      return `**/${extension && '*'}${(extension || name).replace(/[^\p{L}\p{N}._]/gu, '?')}`
    }),
  )
  return [...new Set(patterns)].sort()
}
