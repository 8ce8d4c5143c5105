import type { Readable } from 'node:stream'

/** A line of Rust's `{:#?}` output, such as `kind: Fn(`, and the lines indented below it. */
export interface Node {
  text: string
  children: Node[]
}

const INDENT = 4
// Closing brackets, ids and unparsed tokens are most of the output.
const NOISE = /^(?:[)\]}]|id: |tokens: )/

/** Reads what `-Zunpretty=ast-tree` prints. Strings in it are escaped, so indentation alone gives its shape. */
export async function readTree(output: Readable): Promise<Node> {
  const root: Node = { text: '', children: [] }
  const open: (Node | undefined)[] = [root]
  let unfinished = ''
  // By chunks, since a promise for each of millions of lines would cost more than the parse.
  for await (const chunk of output.setEncoding('utf8')) {
    const lines = `${unfinished}${chunk}`.split('\n')
    unfinished = lines.pop() ?? ''
    for (const line of lines) {
      const text = line.trimStart()
      const depth = (line.length - text.length) / INDENT
      const parent = open[depth]
      const node = parent && !NOISE.test(text) ? { text, children: [] } : undefined
      if (node) parent?.children.push(node)
      open[depth + 1] = node
    }
  }
  return root
}

/** Follows field names down. `*` steps into the first value of a variant or a list. */
export function at(node: Node | undefined, ...path: string[]): Node | undefined {
  return path.reduce(
    (parent, step) => (step === '*' ? parent?.children[0] : parent?.children.find(({ text }) => text.startsWith(`${step}: `))),
    node,
  )
}

/** The `Fn` of `kind: Fn(`. */
export function variantOf(node: Node | undefined): string | undefined {
  return node && /^(?:\w+: )?(\w+)/.exec(node.text)?.[1]
}

/** The `name` of `ident: r#name#0,`. */
export function identOf(node: Node | undefined): string | undefined {
  return node && /^(?:ident: )?(?:r#)?([^\s#]+)#\d+,$/.exec(node.text)?.[1]
}

/** The `c` of the path `a::b::c`. */
export function pathName(path: Node | undefined): string | undefined {
  return identOf(at(at(path, 'segments')?.children.at(-1), 'ident'))
}

/** Lines and columns from 1. Columns count code points, and the last is exclusive. */
export function spanOf(node: Node | undefined): { line: number; column: number; endLine: number; endColumn: number } {
  const found = /:(\d+):(\d+): (\d+):(\d+) /.exec(at(node, 'span')?.text ?? '')
  const [line = 1, column = 1, endLine = 1, endColumn = 1] = found?.slice(1).map(Number) ?? []
  return { line, column, endLine, endColumn }
}
