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

const SPACE = 0x20
const BACKTICK = 0x60
const short = Buffer.alloc(LONGEST_PARSED)

/**
 * A symbol without its quoting or its package, whose version would otherwise rename every finding.
 * It works on bytes, since a large index has a name for each of several hundred thousand symbols.
 */
export function shortSymbol(bytes: Uint8Array): string {
  const end = Math.min(bytes.length, LONGEST_PARSED)
  let at = 0
  let fields = 0
  for (; at < end && fields < 4; at++) {
    if (bytes[at] !== SPACE) continue
    if (bytes[at + 1] === SPACE) at += 1
    else fields += 1
  }
  let length = 0
  for (at = fields === 4 ? at : 0; at < end; at++) {
    if (bytes[at] !== BACKTICK || bytes[at + 1] === BACKTICK) short[length++] = bytes[at] as number
  }
  return short.toString('utf8', 0, length)
}

/** The scheme, manager, package and version of a symbol. */
export function packageOf(symbol: string): string | undefined {
  return PACKAGE.exec(symbol.slice(0, LONGEST_PARSED))?.[0]
}

/** The path of names in a symbol, or none if it does not follow the grammar. */
export function descriptorsOf(symbol: string): Descriptor[] {
  if (symbol.length > LONGEST_PARSED) return []
  const text = symbol.replace(PACKAGE, '')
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
