export interface Descriptor {
  name: string
  suffix: 'namespace' | 'type' | 'term' | 'method' | 'meta' | 'macro' | 'parameter' | 'type parameter'
}

/** Scheme, manager, package and version. A space inside one is doubled. */
const PACKAGE = /^(?:[^ ]+(?:(?: {2})+[^ ]+)* ){4}/
const NAME = '`(?:[^`]|``)*`|[^`/#.:!()[\\]]*'
const DESCRIPTOR = new RegExp(`\\((${NAME})\\)(?!\\.)|\\[(${NAME})\\]|(${NAME})([/#.:!]|\\([^)]*\\)\\.)`, 'y')
const SUFFIXES: Record<string, Descriptor['suffix']> = { '/': 'namespace', '#': 'type', '.': 'term', ':': 'meta', '!': 'macro' }

/** No real symbol is this long, and the patterns above need stack in proportion. */
const LONGEST_PARSED = 10_000

/** A symbol without its package, whose version would otherwise rename every finding. */
export function shortSymbol(symbol: string): string {
  return withoutPackage(symbol.slice(0, LONGEST_PARSED)).replace(/`(?!`)/g, '')
}

/** The path of names in a symbol, or none if it does not follow the grammar. */
export function descriptorsOf(symbol: string): Descriptor[] {
  if (symbol.length > LONGEST_PARSED) return []
  const text = withoutPackage(symbol)
  const descriptors: Descriptor[] = []
  for (DESCRIPTOR.lastIndex = 0; DESCRIPTOR.lastIndex < text.length; ) {
    const match = DESCRIPTOR.exec(text)
    if (!match) return []
    const name = match[1] ?? match[2] ?? match[3] ?? ''
    descriptors.push({
      name: name.startsWith('`') ? name.slice(1, -1).replaceAll('``', '`') : name,
      suffix: match[4] ? (SUFFIXES[match[4]] ?? 'method') : match[1] === undefined ? 'type parameter' : 'parameter',
    })
  }
  return descriptors
}

function withoutPackage(symbol: string): string {
  return symbol.slice(PACKAGE.exec(symbol)?.[0].length ?? 0)
}
