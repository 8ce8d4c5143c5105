/** A token, or a bracket with all that it holds. */
type Tree = string | { open: string; trees: Tree[] }

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' }

const LITERAL = String.raw`[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>|"[^"\\]*(?:\\[^][^"\\]*)*"|'(?:\\.[^']*|[^'\\])'`
const TOKEN = new RegExp(String.raw`\s+|//.*|/\*|${LITERAL}|\$?\w+|=>|[^]`, 'uy')
const COMMENT_EDGE = /\/\*|\*\//g
const DOC_COMMENT = /^\/(\/!|\/\/(?!\/)|\*!|\*\*(?![*/]))/

/** Attributes that have no bearing on what a name means. `unstable` has: a stable method is preferred. */
const IDLE = new Set(
  'allow cold deprecated doc expect inline must_use rustc_const_stable rustc_const_unstable stable track_caller'.split(' '),
)

/**
 * A library's file with only what other crates can see of it: no comments, no idle attributes, and empty functions.
 * What a macro is called with or matches stays, since it may ask for an attribute.
 */
export function abridge(source: string): string {
  return printCode(treesOf(source))
}

function treesOf(source: string): Tree[] {
  const around: Tree[][] = []
  let trees: Tree[] = []
  for (let at = 0; at < source.length; ) {
    TOKEN.lastIndex = at
    const token = TOKEN.exec(source)?.[0] ?? ''
    const end = token === '/*' ? endOfComment(source, at) : at + token.length
    const doc = DOC_COMMENT.exec(token[0] === '/' ? source.slice(at, at + 4) : '')?.[0]
    at = end
    if (doc) trees.push('#', ...(doc.endsWith('!') ? ['!'] : []), { open: '[', trees: ['doc', '=', '""'] })
    else if (/^(\s|\/[/*])/.test(token)) trees.push(' ')
    else if ('([{'.includes(token)) {
      const group = { open: token, trees: [] }
      trees.push(group)
      around.push(trees)
      trees = group.trees
    } else if (')]}'.includes(token)) trees = around.pop() ?? trees
    else trees.push(token)
  }
  return around[0] ?? trees
}

// Block comments nest.
function endOfComment(source: string, start: number): number {
  let depth = 0
  COMMENT_EDGE.lastIndex = start
  for (let edge = COMMENT_EDGE.exec(source); edge; edge = COMMENT_EDGE.exec(source)) {
    depth += edge[0] === '/*' ? 1 : -1
    if (depth === 0) return COMMENT_EDGE.lastIndex
  }
  return source.length
}

function printCode(trees: Tree[]): string {
  const printed: string[] = []
  /** The tokens since the last item ended. A bracket stands as its opening. */
  let header: string[] = []
  for (const tree of withoutIdleAttributes(trees)) {
    if (typeof tree === 'string') printed.push(tree)
    else printed.push(tree.open, printInside(tree.trees, tree.open, header), CLOSERS[tree.open] ?? '')
    const token = typeof tree === 'string' ? tree : tree.open
    if (token === ';' || token === '{') header = []
    else if (token !== ' ') header.push(token)
  }
  return printed.join('')
}

function printInside(trees: Tree[], open: string, header: string[]): string {
  if (header.at(-3) === 'macro_rules' || header.at(-2) === 'macro') return printRules(trees)
  if (header.at(-1) === '!' && /\w$/.test(header.at(-2) ?? '')) return printAsIs(trees)
  return open === '{' && isIdleBody(header) ? '' : printCode(trees)
}

// A constant may call a `const fn`, and an `impl Trait` or a future takes its auto traits from the body.
function isIdleBody(header: string[]): boolean {
  const isFunction = header.some((token, at) => token === 'fn' && /\w$/.test(header[at + 1] ?? ''))
  // In `Foo<{ N + 1 }>`, a brace is an argument.
  const isArgument = header.at(-1) === '<' || (header.at(-1) === ',' && !header.includes('where'))
  return isFunction && !isArgument && !header.some((token) => ['const', 'impl', 'async'].includes(token))
}

function printRules(trees: Tree[]): string {
  const isExpansion = (at: number) => trees.slice(0, at).findLast((tree) => tree !== ' ') === '=>'
  return trees
    .map((tree, at) =>
      typeof tree !== 'string' && isExpansion(at) ? tree.open + printCode(tree.trees) + CLOSERS[tree.open] : printAsIs([tree]),
    )
    .join('')
}

function printAsIs(trees: Tree[]): string {
  return trees.map((tree) => (typeof tree === 'string' ? tree : tree.open + printAsIs(tree.trees) + CLOSERS[tree.open])).join('')
}

function withoutIdleAttributes(trees: Tree[]): Tree[] {
  const kept: Tree[] = []
  for (const tree of trees) {
    const name = typeof tree !== 'string' && tree.open === '[' && tree.trees[0]
    const start = kept.length - (kept.at(-1) === '!' ? 2 : 1)
    if (typeof name === 'string' && IDLE.has(name) && kept[start] === '#') kept.length = start
    else if (tree !== ' ' || kept.at(-1) !== ' ') kept.push(tree)
  }
  return kept
}
