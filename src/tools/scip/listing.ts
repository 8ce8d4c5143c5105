import type { Definition } from '../../model/definition.js'
import { own } from '../../model/order.js'
import { DEFINITION, ROW, roleOf, type ScipDocument, type SymbolInformation, symbolOf } from '../../references/scip/document.js'
import { fitDocument, foreignIndex, type NameCheck, refuseStale } from '../../references/scip/freshness.js'
import { indexFile } from '../../references/scip/index-file.js'
import { readIndex, type ScipIndex } from '../../references/scip/read.js'
import type { ScipReference } from '../../references/scip/scip.js'
import { type Descriptor, descriptorsOf } from '../../references/scip/symbol.js'
import { readText } from '../../system/text.js'
import { type KindOverrides, referenceKind } from '../kinds.js'
import type { ExtractionJob, Listing } from '../population.js'
import { documentPath } from './path.js'

/** `SymbolInformation.Kind`, where a symbol's suffix does not tell. */
const KINDS: Record<number, string> = {
  8: 'constant',
  11: 'enum',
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
  overrides: KindOverrides | undefined,
  { source, context, arm, reference: { kinds } }: ExtractionJob,
): Promise<Map<string, Listing>> {
  const stated = new Map<number, string>()
  const inform = ({ symbol, kind, signature }: SymbolInformation) => {
    const name = KINDS[kind] ?? KEYWORD.exec(signature)?.[1]
    if (name) stated.set(symbol, name)
  }
  const index = await readIndex(await indexFile(reference, source, context, arm?.binFolder), context.signal, inform)
  const corpus = new Map(source.files.filter(({ unreadable }) => !unreadable).map((file) => [file.path, file]))
  const held = new Map<string, Map<string, Definition>>()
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
    for (const { key, kind, ownerKind, ...rest } of definitionsIn(index, document, stated)) {
      definitions.set(key, { ...rest, kind: own(overrides, kind) ?? referenceKind(kind, ownerKind, kinds) ?? kind })
    }
  }
  if (held.size === 0) throw foreignIndex(index, source.name, source.files[0]?.path)
  refuseStale(index, checks)
  return new Map([...held].map(([path, definitions]) => [path, { definitions: [...definitions.values()] }]))
}

function* definitionsIn({ symbols }: ScipIndex, { rows }: ScipDocument, stated: Map<number, string>) {
  for (let row = 0; row < rows.length; row += ROW) {
    const [line = -1, column, endLine, endColumn, word = 0] = rows.subarray(row, row + ROW)
    // An empty range defines the file itself.
    if (roleOf(word) !== DEFINITION || (line === endLine && column === endColumn)) continue
    const descriptors = descriptorsOf(symbols.text(symbolOf(word)))
    const [last, parent] = [descriptors.at(-1), descriptors.at(-2)]
    const kind = last && kindOf(last, parent)
    if (!kind || !last.name) continue
    const isMember = parent?.suffix === 'type'
    yield {
      key: `${line} ${column} ${word}`,
      // scip-typescript marks constructors and accessors, and keeps a name's quotes.
      name: last.name.replace(/^<(constructor)>$|^<[gs]et>/, '$1').replace(/^(['"])(.+)\1$/, '$2'),
      kind: stated.get(symbolOf(word)) ?? kind,
      ownerKind: isMember ? 'class' : undefined,
      owner: isMember ? parent.name : undefined,
      line: line >= 0 ? line + 1 : undefined,
    }
  }
}

/** Parameters and the like are no definitions in the sense of extraction. */
function kindOf({ suffix }: Descriptor, parent: Descriptor | undefined): string | undefined {
  if (suffix === 'term') return parent?.suffix === 'type' ? 'field' : 'variable'
  return own<string>({ type: 'class', method: 'function', namespace: 'module', macro: 'macro' }, suffix)
}
