import type { Named } from '../syntax/place.js'

/** A node of Scalameta's tree. Its position is in UTF-16 units, and the end is exclusive. */
export interface Node {
  type?: string
  pos: { start: number; end: number }
  name?: Name
  mods?: Node[]
  tparamClause?: { values: Node[] }
  paramClauseGroups?: Node[]
  paramClauses?: (Node & { values: Node[] })[]
  decltpe?: Node
  ctor?: Node
  pats?: Node[]
  cases?: Name[]
}

export type Name = Node & { value: string }

type ExtentOf = (node: Node, name: Name) => Pick<Named, 'headerLine' | 'line' | 'endLine'>

const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g

export function extentFinder(source: string, lineOf: (offset: number) => number): ExtentOf {
  return (node, name) => {
    const end = endOfCode(node, source)
    // `end name` is a statement of its own to some parsers, and a part of the definition to others.
    const marker = /^\s*end +(\S+)/.exec(source.slice(end, end + 1000).replace(COMMENTS, ''))?.[1]
    const hasMarker = marker !== undefined && [name.value, 'given', 'val'].includes(marker)
    return { headerLine: lineOf(node.pos.start), line: lineOf(name.pos.start), endLine: hasMarker ? undefined : lineOf(end - 1) }
  }
}

// An indented body takes in the comments after it.
function endOfCode(node: Node, source: string): number {
  const children = Object.values(node).flat()
  const written = children.filter((child): child is Node => child?.pos?.end > child?.pos?.start)
  const last = written.sort((a, b) => a.pos.end - b.pos.end).at(-1)
  if (!last || source.slice(last.pos.end, node.pos.end).replace(COMMENTS, '').trim()) return node.pos.end
  return endOfCode(last, source)
}
