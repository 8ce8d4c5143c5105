import { readFileSync } from 'node:fs'
import { perRepo, type Ref, type Repo } from 'vitest-recall'
import { z } from 'zod'

const env = { DO_NOT_TRACK: '1' }

interface Graph {
  nodes: { id: string; kind: string; qualifiedName: string; file: string; span?: { start: number } }[]
  edges: { src: string; dst: string; kind: string }[]
}

const ref = z.object({ file: z.string(), name: z.string(), line: z.number() })

// A text hit may be a call or a comment, and an `external` node is an import that it could not follow.
const noDefinition = z.object({ kind: z.enum(['text', 'external']), file: z.string().default('') })

const searchSchema = z.object({
  moreAvailable: z.boolean(),
  matches: z.array(z.union([noDefinition.transform(({ kind, file }) => ({ file, name: `(${kind})` })), ref])).default([]),
})

const node = z.union([noDefinition.transform(() => []), ref.transform((found) => [found])])

const nodeSchema = z.union([
  node,
  z.object({ error: z.literal('ambiguous'), candidates: z.array(node) }).transform(({ candidates }) => candidates.flat()),
  z.object({ error: z.literal('not_found') }).transform(() => []),
])

// It says `connected` for a path in either direction.
const pathSchema = z.union([
  z.object({ connected: z.boolean(), direction: z.string().optional() }).transform(({ direction }) => direction === 'forward'),
  z.object({ error: z.enum(['not_found', 'ambiguous']) }).transform(() => false),
])

export const vibgrateGraph = perRepo(async (repo) => {
  const { nodes, edges }: Graph = JSON.parse(readFileSync(await build(repo), 'utf8'))
  const callables = nodes.filter(({ kind }) => kind === 'function' || kind === 'method')
  const refs = new Map(
    callables.map(({ id, file, qualifiedName, span }) => [id, { file, name: qualifiedName, line: span?.start }]),
  )
  const calls = edges.flatMap(({ kind, src, dst }) => {
    const [from, to] = [refs.get(src), refs.get(dst)]
    return kind === 'call' && from && to ? [{ from, to }] : []
  })
  return { definitions: [...refs.values()], calls }
})

export const vibgrateLookups = perRepo(async (repo) => {
  await build(repo)
  const server = await repo.mcp('vg', ['serve', '--local', '--no-refresh'], { env })
  const ask = async (tool: string, input: Record<string, unknown>) => (await server.call(tool, input)).structured
  return {
    locate: async (query: string) => searchSchema.parse(await ask('search_symbols', { query, limit: 1 })).matches,
    resolve: async (name: string) => nodeSchema.parse(await ask('get_node', { name })),
    path: async (from: Ref, to: Ref) => pathSchema.parse(await ask('find_path', { a: from.name, b: to.name })),
  }
})

/** Returns the path of the graph. */
async function build({ exec }: Repo): Promise<string> {
  const args = ['build', '--local', '--no-warm', '--no-html', '--no-report', '--no-cache', '--json']
  const { stdout } = await exec('vg', args, { env })
  return JSON.parse(stdout).artifacts.graphPath
}
