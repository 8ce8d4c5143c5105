import { realpathSync } from 'node:fs'
import { posix } from 'node:path'
import { type Corpus, loadCorpus } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import { codeOf, RecallError } from '../../model/errors.js'
import type { Score } from '../../model/measurement.js'
import { foreignIndex } from '../../references/scip/freshness.js'
import { indexFile } from '../../references/scip/index-file.js'
import { habitsOf } from '../../references/scip/indexers.js'
import { readIndex, type ScipIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'
import { documentPath } from '../../tools/scip/path.js'
import { type IndexedSource, layIndexOver } from './indexed-source.js'
import type { ResolutionRules } from './rules.js'

export interface Loaded extends Pick<Score, 'reference' | 'rules'> {
  corpus: Corpus
  indexedSources: IndexedSource[]
}

/** Reads each source's index, then the corpus: an index names no language, so its paths say which files count. */
export async function loadIndexes(
  { reference, corpus: sources, rules }: { reference: ScipReference; corpus: Source[]; rules: ResolutionRules },
  context: RunContext,
): Promise<Loaded> {
  const indexes: ScipIndex[] = []
  const located: Source[] = []
  for (const source of sources) {
    const root = realpathSync.native(await source.locate(context))
    const file = await indexFile(reference, { name: source.name, root }, context)
    context.progress(`reading the index of ${source.name}`)
    indexes.push(await readIndex(file, context.signal))
    located.push({ ...source, locate: async () => root })
  }
  const first = indexes[0] as ScipIndex
  if (!indexes.some((index) => index.documents.some(({ path }) => path))) throw foreignIndex(first, 'the corpus', undefined)
  const corpus = await loadCorpus(located, patternsOf(indexes), context).catch((error) => {
    if (codeOf(error) !== 'NOTHING_SELECTED') throw error
    throw new RecallError(`${error.message} ${first.name} has paths such as ${JSON.stringify(first.documents[0]?.path)}.`)
  })
  const indexedSources: IndexedSource[] = []
  for (const [at, source] of corpus.sources.entries())
    indexedSources.push(await layIndexOver(indexes[at] as ScipIndex, source, rules, context))
  const { encoding, note } = describeEncoding(indexes, rules)
  const targets = rules.targets && [...new Set(rules.targets)].sort().join(', ')
  return {
    corpus,
    indexedSources,
    reference: { ...first.indexer, note },
    rules: { ...(rules.compat && { compat: rules.compat }), encoding, threshold: rules.threshold, ...(targets && { targets }) },
  }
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

/** The rule holds only the encoding, so that an indexer that starts to declare the same one changes no rule. */
function describeEncoding(indexes: readonly ScipIndex[], rules: ResolutionRules): { encoding: string; note: string } {
  const reasons = new Map<string, string>()
  for (const { documents, indexer } of indexes) {
    for (const declared of new Set(documents.map(({ encoding }) => encoding))) {
      if (declared) reasons.set(`in ${declared}, as the index declares`, declared)
      else if (rules.encoding) reasons.set(`in ${rules.encoding}, as the encoding option says`, rules.encoding)
      else if (rules.compat) reasons.set('only where all encodings agree, since the index declares none', 'unspecified')
      else {
        const { encoding } = habitsOf(indexer.name)
        reasons.set(`in ${encoding}, assumed for ${indexer.name} since the index declares no encoding`, encoding)
      }
    }
  }
  return {
    encoding: [...new Set(reasons.values())].sort().join(', '),
    note: `columns are read ${[...reasons.keys()].sort().join('; and ')}`,
  }
}
