import type { Corpus } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import type { Score } from '../../model/measurement.js'
import { habitsOf } from '../../references/scip/indexers.js'
import { readIndex, type ScipIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'
import { loadIndexedCorpus } from '../indexed-corpus.js'
import { type IndexedSource, layIndexOver } from './indexed-source.js'
import type { ResolutionRules } from './rules.js'

export interface Loaded extends Pick<Score, 'reference' | 'rules'> {
  corpus: Corpus
  indexedSources: IndexedSource[]
}

/** Lays each source's index over its files. */
export async function loadIndexes(
  { reference, corpus: sources, rules }: { reference: ScipReference; corpus: Source[]; rules: ResolutionRules },
  context: RunContext,
): Promise<Loaded> {
  const { corpus, indexes } = await loadIndexedCorpus(reference, sources, readIndex, context)
  const indexedSources: IndexedSource[] = []
  for (const [at, source] of corpus.sources.entries())
    indexedSources.push(await layIndexOver(indexes[at] as ScipIndex, source, rules, context))
  const { encoding, note } = describeEncoding(indexes, rules)
  const targets = rules.targets && [...new Set(rules.targets)].sort().join(', ')
  return {
    corpus,
    indexedSources,
    reference: { ...indexes[0].indexer, note },
    rules: { ...(rules.compat && { compat: rules.compat }), encoding, threshold: rules.threshold, ...(targets && { targets }) },
  }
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
