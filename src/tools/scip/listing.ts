import type { Listed } from '../../model/definition.js'
import type { SymbolInformation } from '../../references/scip/document.js'
import { fitDocument, foreignIndex, type NameCheck, refuseStale } from '../../references/scip/freshness.js'
import { indexFile } from '../../references/scip/index-file.js'
import { readIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import { readText } from '../../system/files/text.js'
import { referenceKind } from '../kinds.js'
import type { ExtractionJob, Listing } from '../population.js'
import { definitionsIn } from './definitions.js'
import { documentPath } from './path.js'

/** `SymbolInformation.Kind`, where a symbol's suffix does not tell. */
const KINDS: Record<number, string> = {
  8: 'constant',
  11: 'enum',
  12: 'enumMember',
  17: 'function',
  21: 'interface',
  29: 'module',
  33: 'object',
  42: 'protocol',
  49: 'struct',
  53: 'trait',
  54: 'type',
  55: 'type',
  59: 'union',
}

/** Indexers that set no kind start the documentation with the declaration. */
const KEYWORD = /^(?:```\w*\n)?(interface|type|enum|struct|trait) /

export async function listDefinitions(
  reference: ScipReference,
  { source, context, arm, reference: { kinds } }: ExtractionJob,
): Promise<Map<string, Listing>> {
  const stated = new Map<number, string>()
  const inform = ({ symbol, kind, signature }: SymbolInformation) => {
    const name = KINDS[kind] ?? KEYWORD.exec(signature)?.[1]
    if (name) stated.set(symbol, name)
  }
  const index = await readIndex(await indexFile(reference, source, context, arm?.binFolder), context.signal, inform)
  const corpus = new Map(source.files.filter(({ unreadable }) => !unreadable).map((file) => [file.path, file]))
  const held = new Map<string, Map<string, Listed>>()
  const checks: NameCheck[] = []
  for (const document of index.documents) {
    const file = corpus.get(documentPath(index, document))
    if (!file) continue
    // An index that was made just now cannot be stale.
    if ('file' in reference) {
      const { checked, mismatches } = fitDocument(
        index,
        document,
        { path: file.path, text: readText(file.absolutePath) },
        reference.encoding,
      )
      checks.push({ checked, mismatches })
    }
    const definitions = held.get(file.path) ?? new Map()
    held.set(file.path, definitions)
    const readLines = () => readText(file.absolutePath).split('\n')
    for (const { key, kind, ...rest } of definitionsIn(index, document, stated, readLines)) {
      const ownerKind = rest.owner === undefined ? undefined : 'class'
      definitions.set(key, { ...rest, kind: referenceKind(kind, ownerKind, kinds) ?? kind, toolKind: kind })
    }
  }
  if (held.size === 0) throw foreignIndex(index, source.name, source.files[0]?.path)
  refuseStale(index, checks)
  return new Map([...held].map(([path, definitions]) => [path, { definitions: [...definitions.values()] }]))
}
