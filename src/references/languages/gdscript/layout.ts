// The outline's ranges leave annotations out and take comments in, so these places come from the printed syntax tree.

/** Offsets count bytes, and the end is exclusive. */
interface Range {
  start: number
  end: number
}

export interface Layout {
  /** The first annotation or keyword of what the outline puts in this range. */
  headerOf(range: Range): number
  /** Its last byte of code. */
  lastByteOf(range: Range): number
  /** The values of enums that have no name, which the outline leaves out. */
  namelessValues: Range[]
}

// As in `    Ident@5..6 "S"`. Only a token has text.
const ROW = /^ *(\w+)@(\d+)\.\.(\d+)( "[^"])?/gm
const NOT_CODE = /Comment|Whitespace|Newline|Continuation|Bom/

export function readLayout(tree: string): Layout {
  const tokens: Range[] = []
  /** By the index of an annotation's last token, that of its first. */
  const annotations = new Map<number, number>()
  const annotationRanges: Range[] = []
  const namelessValues: Range[] = []
  let enumHasName = false
  for (const [, kind = '', start, end, text] of tree.matchAll(ROW)) {
    const range = { start: Number(start), end: Number(end) }
    if (text && !NOT_CODE.test(kind)) tokens.push(range)
    if (kind === 'Annotation') annotationRanges.push(range)
    if (kind === 'EnumDecl' || kind === 'Name') enumHasName = kind === 'Name'
    if (kind === 'EnumVariant' && !enumHasName) namelessValues.push(range)
  }
  const firstFrom = (offset: number) => {
    const index = tokens.findIndex(({ start }) => start >= offset)
    return index === -1 ? tokens.length : index
  }
  for (const { start, end } of annotationRanges) annotations.set(firstFrom(end) - 1, firstFrom(start))
  return {
    namelessValues,
    headerOf({ start }) {
      let first = firstFrom(start)
      while (annotations.has(first - 1)) first = annotations.get(first - 1) ?? 0
      return tokens[first]?.start ?? start
    },
    lastByteOf: ({ end }) => (tokens[firstFrom(end) - 1]?.end ?? end) - 1,
  }
}
