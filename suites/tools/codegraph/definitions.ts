import { type Definition, perRepo } from 'vitest-recall'
import { indexWithCodegraph } from './database.js'

// A qualified name is the owner, `::` and the name. An end is exclusive, so one at column 0 holds nothing of its line.
const NODES = `select file_path as file, name, kind, start_line as line,
  end_line - (end_column = 0 and end_line > start_line) as endLine,
  substr(qualified_name, 1, max(0, length(qualified_name) - length(name) - 2)) as owner
  from nodes where kind not in ('file', 'import')`

export const codegraph = perRepo(async (repo) => {
  const query = await indexWithCodegraph(repo)
  const nodes = await query<Definition & { file: string }>(NODES)
  const files = await query<{ path: string }>('select path from files')
  return new Map(files.map(({ path }) => [path, nodes.filter(({ file }) => file === path)]))
})
