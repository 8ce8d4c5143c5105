import { own } from '../../model/order.js'
import { DEFINITION, ROW, roleOf, type ScipDocument, symbolOf } from '../../references/scip/document.js'
import { lastLineOf } from '../../references/scip/ranges.js'
import type { ScipIndex } from '../../references/scip/read.js'
import { type Descriptor, descriptorsOf } from '../../references/scip/symbol.js'

/** A definition in the indexer's own words. */
export interface IndexedDefinition {
  /** The same for an occurrence that the index repeats. */
  key: string
  name: string
  kind: string
  owner: string | undefined
  line: number | undefined
  endLine: number | undefined
}

const BEFORE_RUST_MODULE = /(^|\s)mod\s+$/

/** What a document defines. `stated` has the kinds that the index gives, by symbol. */
export function* definitionsIn(
  { symbols, indexer }: ScipIndex,
  { rows, extents }: ScipDocument,
  stated: Map<number, string>,
  readLines: () => string[],
): Generator<IndexedDefinition> {
  // rust-analyzer defines a module as the whole of its file, and takes `mod parse;` for a reference to that.
  const rustLines = indexer.name === 'rust-analyzer' ? readLines() : undefined
  for (let row = 0; row < rows.length; row += ROW) {
    const [line = -1, column, endLine, endColumn, word = 0] = rows.subarray(row, row + ROW)
    const isDefinition = roleOf(word) === DEFINITION
    const declaresModule = !isDefinition && BEFORE_RUST_MODULE.test(rustLines?.[line]?.slice(0, column) ?? '')
    if (!isDefinition && !declaresModule) continue
    const descriptors = descriptorsOf(symbols.text(symbolOf(word)))
    const last = descriptors.at(-1)
    const implemented = implementedType(descriptors)
    const owner = implemented ?? enclosingType(descriptors)
    const bySuffix = last && kindOf(last, owner !== undefined)
    if (!bySuffix || !last.name) continue
    const isEmpty = line === endLine && column === endColumn
    const isWholeFile = rustLines !== undefined && bySuffix === 'module' && line === 0 && column === 0
    if (isEmpty || isWholeFile) continue
    const kind = stated.get(symbolOf(word)) ?? bySuffix
    yield {
      key: `${line} ${column} ${word}`,
      // scip-typescript marks constructors and accessors, and keeps a name's quotes.
      name: last.name.replace(/^<(constructor)>$|^<[gs]et>/, '$1').replace(/^(['"])(.+)\1$/, '$2'),
      kind,
      owner,
      line: line >= 0 ? line + 1 : undefined,
      endLine: declaresModule ? line + 1 : lastLineOf(extents?.get(row)),
    }
  }
}

function enclosingType(descriptors: Descriptor[]): string | undefined {
  const parent = descriptors.at(-2)
  return parent?.suffix === 'type' ? parent.name : undefined
}

/** rust-analyzer writes a member of `impl Display for Version` as `impl#[Version][Display]fmt().`, with the trait optional. */
function implementedType(descriptors: Descriptor[]): string | undefined {
  const parents = descriptors.slice(0, -1)
  const at = parents.findLastIndex(({ suffix }) => suffix !== 'type parameter')
  const block = parents[at]
  return block?.suffix === 'type' && block.name === 'impl' ? parents[at + 1]?.name : undefined
}

/** Parameters and the like are no definitions in the sense of extraction. */
function kindOf({ suffix }: Descriptor, isMember: boolean): string | undefined {
  if (suffix === 'term') return isMember ? 'field' : 'variable'
  return own<string>({ type: 'class', method: 'function', namespace: 'module', macro: 'macro' }, suffix)
}
