import { statSync } from 'node:fs'
import type { Corpus, LoadedSource } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import type { Binder } from '../../references/graph/contract.js'
import type { ScipDocument, SymbolInformation } from '../../references/scip/document.js'
import { bindIndex, type IndexedSource } from '../../references/scip/graph/binder.js'
import type { InformedIndex } from '../../references/scip/graph/meaning.js'
import { parseFiles } from '../../references/scip/graph/parsed.js'
import { type IndexFile, readIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'
import { digest, sha256OfFile } from '../../system/files/hash.js'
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
  const indexed: IndexedSource[] = []
  for (const [at, source] of corpus.sources.entries()) {
    const index = indexes[at] as InformedIndex
    const pathOf = (document: ScipDocument) => documentPath(index, document)
    const paths = new Set(index.documents.map(pathOf))
    const files = source.files.filter(({ path, unreadable }) => paths.has(path) && !unreadable)
    indexed.push({ source, index, pathOf, encoding: reference.encoding, parsed: await parseFiles(source, files, context) })
  }
  const hashes = indexes.map(({ hash }) => hash)
  // The parser's answers themselves, since they may depend on its version and on other files.
  const others = indexed.map(({ encoding, parsed }) => [encoding, [...parsed]])
  const binder: Binder = {
    ...indexes[0].indexer,
    tier: 'third-party',
    note: NOTE,
    inputs: [],
    cacheKey: hashes.includes(undefined) ? undefined : digest([hashes, others], 32),
    async bind({ files }) {
      // By its files, since two sources may be parts of one folder.
      const paths = ({ files }: LoadedSource) => files.flatMap((file) => (file.unreadable ? [] : file.absolutePath))
      return bindIndex(indexed.find(({ source }) => paths(source).join() === files.join()) as IndexedSource)
    },
  }
  return { corpus, binder }
}

/** It has no `hash` if the file was written while it was read. */
async function readInformed(file: IndexFile, signal: AbortSignal): Promise<InformedIndex & { hash: string | undefined }> {
  const changed = () => statSync(file.path, { throwIfNoEntry: false })?.ctimeMs
  const before = changed()
  const about = new Map<number, SymbolInformation>()
  const index = await readIndex(file, signal, (each) => about.set(each.symbol, each))
  const hash = sha256OfFile(file.path)
  return { ...index, about, hash: changed() === before ? hash : undefined }
}
