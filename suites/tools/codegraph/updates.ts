import { type Facts, perRepo } from 'vitest-recall'
import { env, indexWithCodegraph } from './database.js'

interface Node {
  id: string
  file: string
  name: string
  kind: string
  owner: string
  line: number
}

// A qualified name is the owner, `::` and the name.
const NODES = `select id, file_path as file, name, kind, start_line as line,
  case kind when 'file' then '' else substr(qualified_name, 1, max(0, length(qualified_name) - length(name) - 2)) end as owner from nodes`

const EDGES = "select kind, source, target from edges where kind in ('calls', 'imports', 'extends', 'implements')"

export const codegraphUpdates = perRepo(async (repo) => {
  const query = await indexWithCodegraph(repo)
  return {
    update: () => repo.exec('codegraph', ['sync', '.'], { env }),
    async read(): Promise<Facts> {
      const nodes = await query<Node>(NODES)
      const edges = await query<{ kind: string; source: string; target: string }>(EDGES)
      const byId = new Map(nodes.map((node) => [node.id, node]))
      // An edge whose node is gone is a stale fact, and no fault of this glue.
      const nodeOf = (id: string) => byId.get(id) ?? { file: '(no such node)' }
      const ofKind = (...kinds: string[]) =>
        edges
          .filter(({ kind }) => kinds.includes(kind))
          .map(({ source, target }) => ({ from: nodeOf(source), to: nodeOf(target) }))
      return {
        definitions: nodes.filter(({ kind }) => kind !== 'file' && kind !== 'import'),
        calls: ofKind('calls'),
        imports: ofKind('imports').map(({ from, to }) => ({ from: from.file, to: to.file })),
        inherits: ofKind('extends', 'implements'),
      }
    },
  }
})
