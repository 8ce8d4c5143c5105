import { perRepo } from 'vitest-recall'
import { indexWithCodegraph } from './database.js'

interface Node {
  id: string
  file: string
  name: string
  line: number
}

interface Edge {
  kind: string
  source: string
  target: string
}

/** The edges of @colbymchenry/codegraph. Its imports lead to the imported symbols, whose files are taken. */
export const codegraphEdges = perRepo(async (repo) => {
  const query = await indexWithCodegraph(repo)
  const nodes = await query<Node>('select id, file_path as file, name, start_line as line from nodes')
  const edges = await query<Edge>(
    "select kind, source, target from edges where kind in ('calls', 'imports', 'extends', 'implements')",
  )
  const byId = new Map(nodes.map(({ id, ...ref }) => [id, ref]))
  const refOf = (id: string) => byId.get(id) ?? unknown(id)
  const ofKind = (...kinds: string[]) =>
    edges.filter(({ kind }) => kinds.includes(kind)).map(({ source, target }) => ({ from: refOf(source), to: refOf(target) }))
  return {
    calls: ofKind('calls'),
    imports: ofKind('imports').map(({ from, to }) => ({ from: from.file, to: to.file })),
    inherits: ofKind('extends', 'implements'),
  }
})

function unknown(id: string): never {
  throw new Error(`codegraph has an edge at ${id}, and no such node`)
}
