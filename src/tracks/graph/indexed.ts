import type { Corpus, LoadedSource } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import type { Binder } from '../../references/graph/contract.js'
import type { SymbolInformation } from '../../references/scip/document.js'
import { bindIndex } from '../../references/scip/graph/binder.js'
import type { InformedIndex } from '../../references/scip/graph/meaning.js'
import { type IndexFile, readIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'
import { documentPath } from '../../tools/scip/path.js'
import { loadIndexedCorpus } from '../indexed-corpus.js'

const NOTE = 'an index has no call role, so a call is a name before its arguments; mentions and imports are not measured'

/** A SCIP index in a compiler's place: the corpus of the files that it has, and its binder. */
export async function openIndex(
  reference: ScipReference,
  sources: readonly Source[],
  context: RunContext,
): Promise<{ corpus: Corpus; binder: Binder }> {
  const { corpus, indexes } = await loadIndexedCorpus(reference, sources, readInformed, context)
  const binder: Binder = {
    ...indexes[0].indexer,
    tier: 'third-party',
    note: NOTE,
    inputs: [],
    async bind({ files }) {
      // By its files, since two sources may be parts of one folder.
      const paths = ({ files }: LoadedSource) => files.flatMap((file) => (file.unreadable ? [] : file.absolutePath))
      const at = corpus.sources.findIndex((source) => paths(source).join() === files.join())
      const [source, index] = [corpus.sources[at] as LoadedSource, indexes[at] as InformedIndex]
      return bindIndex(
        { source, index, pathOf: (document) => documentPath(index, document), encoding: reference.encoding },
        context,
      )
    },
  }
  return { corpus, binder }
}

async function readInformed(file: IndexFile, signal: AbortSignal): Promise<InformedIndex> {
  const about = new Map<number, SymbolInformation>()
  return { ...(await readIndex(file, signal, (each) => about.set(each.symbol, each))), about }
}
