import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Facts, perRepo } from 'vitest-recall'

interface Graph {
  nodes: { id: string; kind: string; qualifiedName: string; file: string; span?: { start: number } }[]
  edges: { src: string; dst: string; kind: string }[]
}

/** One command builds and updates: it keeps what it has parsed in a cache. */
export const vibgrateUpdates = perRepo(async ({ root, exec }) => {
  const update = () =>
    exec('vg', ['build', '--local', '--no-warm', '--no-html', '--no-report', '--json'], { env: { DO_NOT_TRACK: '1' } })
  await update()
  return { update, read: () => factsOf(JSON.parse(readFileSync(join(root, '.vibgrate', 'graph.json'), 'utf8'))) }
})

function factsOf({ nodes, edges }: Graph): Facts {
  const own = nodes.filter(({ kind }) => kind !== 'external')
  const byId = new Map(
    own.map(({ id, file, qualifiedName, kind, span }) => [id, { file, name: qualifiedName, kind, line: span?.start }]),
  )
  const ofKind = (...kinds: string[]) =>
    edges.flatMap(({ kind, src, dst }) => {
      const [from, to] = [byId.get(src), byId.get(dst)]
      return kinds.includes(kind) && from && to ? [{ from, to }] : []
    })
  return {
    definitions: [...byId.values()].filter(({ kind }) => kind !== 'file'),
    calls: ofKind('call'),
    imports: ofKind('import').map(({ from, to }) => ({ from: from.file, to: to.file })),
    inherits: ofKind('extends', 'implements'),
  }
}
