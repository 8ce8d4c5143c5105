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

// Of its `references`, those that take a function as a value are mentions. The rest name types and variables.
const EDGES = `select iif(kind = 'references' and json_extract(metadata, '$.fnRef'), 'mentions', kind) as kind, source, target
  from edges where kind != 'contains'`

/** The edges of @colbymchenry/codegraph. */
export const codegraphEdges = perRepo(async (repo) => {
  const query = await indexWithCodegraph(repo)
  const nodes = await query<Node>('select id, file_path as file, name, start_line as line from nodes')
  const byId = new Map(nodes.map(({ id, ...ref }) => [id, ref]))
  const refOf = (id: string) => byId.get(id) ?? unknown(id)
  const edges = (await query<Edge>(EDGES)).map(({ kind, source, target }) => ({ kind, from: refOf(source), to: refOf(target) }))
  const ofKind = (...kinds: string[]) => edges.filter(({ kind }) => kinds.includes(kind)).map(({ from, to }) => ({ from, to }))
  return {
    calls: ofKind('calls', 'instantiates', 'mentions'),
    // As its own `getFileDependencies` answers. An `imports` edge often ends at the statement, in the same file.
    imports: edges.filter(({ from, to }) => from.file !== to.file).map(({ from, to }) => ({ from: from.file, to: to.file })),
    inherits: ofKind('extends', 'implements'),
  }
})

function unknown(id: string): never {
  throw new Error(`codegraph has an edge at ${id}, and no such node`)
}
