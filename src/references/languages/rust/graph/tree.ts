/** A node or a token of rust-analyzer's syntax tree, without white space and comments. */
export interface Node {
  /** Such as `METHOD_CALL_EXPR` or `IDENT`. */
  kind: string
  /** From 1. */
  line: number
  /** From 0, in bytes. */
  column: number
  endLine: number
  /** Only a token has one. */
  text: string
  children: Node[]
}

export interface Place {
  file: string
  line: number
  column: number
}

interface Printed {
  kind: string
  start: [offset: number, line: number, column: number]
  end: [offset: number, line: number, column: number]
  children?: Printed[]
}

const TRIVIA = new Set(['WHITESPACE', 'COMMENT', 'SHEBANG'])
const CLOSERS = new Map([
  ['L_CURLY', 'R_CURLY'],
  ['L_PAREN', 'R_PAREN'],
  ['L_BRACK', 'R_BRACK'],
])

/** Reads the answer to `rust-analyzer/viewSyntaxTree`. */
export function readTree(json: string, source: string): Node {
  const bytes = Buffer.from(source)
  const read = ({ kind, start: [start, line, column], end: [end, endLine], children = [] }: Printed): Node => {
    // It parses a string too, if that looks like Rust.
    const parts = kind === 'STRING' ? [] : children.filter((child) => !TRIVIA.has(child.kind)).map(read)
    const text = parts.length === 0 ? bytes.toString('utf8', start, end) : ''
    return {
      kind,
      line: parts[0]?.line ?? line + 1,
      column: parts[0]?.column ?? column,
      endLine: endLine + 1,
      text,
      children: parts,
    }
  }
  return read(JSON.parse(json))
}

/** The line of the first token that fits nowhere, or of a bracket that is never closed. The parser gives a tree for anything. */
export function firstError(node: Node): number | undefined {
  if (node.kind === 'ERROR') return node.line
  for (const part of node.children) {
    const closer = CLOSERS.get(part.kind)
    const line = closer && !child(node, closer) ? part.line : firstError(part)
    if (line) return line
  }
  return undefined
}

export function child(node: Node | undefined, kind: string): Node | undefined {
  return node?.children.find((each) => each.kind === kind)
}

export function tokensOf(node: Node): Node[] {
  return node.children.length > 0 ? node.children.flatMap(tokensOf) : [node]
}

/** The `c` of `a::b::c<T>`, in a node that holds such a path. */
export function lastName(holder: Node | undefined): Node | undefined {
  return child(child(child(holder, 'PATH'), 'PATH_SEGMENT'), 'NAME_REF')?.children[0]
}

export function idOf({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`
}

export interface Name extends Place {
  /** Without the `r#` of a raw name. */
  text: string
}

export function nameAt(file: string, token: Node | undefined): Name | undefined {
  return token && { file, line: token.line, column: token.column, text: token.text.replace(/^r#/, '').normalize('NFC') }
}
