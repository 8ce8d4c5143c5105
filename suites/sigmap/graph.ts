import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { perRepo, type Ref, type Repo } from 'vitest-recall'
import { sigmapBin, sigmapModule } from './load.js'

interface CallGraph {
  defs: Map<string, Ref>
  forward: Map<string, string[]>
}

/** Its keys are paths in lower case. */
interface ImportGraph {
  forward: Map<string, string[]>
  realPaths: Map<string, string>
}

/** SigMap lists signatures in more languages, but has a call graph only in these. */
export const GRAPH_LANGUAGES = ['typescript', 'javascript', 'python', 'go', 'java', 'rust', 'kotlin', 'scala'] as const

export const sigmapGraph = perRepo(({ root, arm }) => {
  const { buildCallGraph } = sigmapModule<{ buildCallGraph(root: string, options: object): CallGraph }>(
    'src/graph/call-graph',
    arm,
  )
  const { defs, forward } = buildCallGraph(root, { srcDirs: GRAPH_LANGUAGES })
  const refOf = (id: string) => defs.get(id) ?? unreadable(id)
  const calls = [...forward].flatMap(([from, callees]) => callees.map((to) => ({ from: refOf(from), to: refOf(to) })))
  return { definitions: [...defs.values()], calls, languages: GRAPH_LANGUAGES }
})

/** Its calls and imports in real code. It has one node for a file and a name, so its line would pick one namesake at random. */
export const sigmapEdges = perRepo(({ root, files, arm }) => {
  const paths = files.map((file) => join(root, file))
  const { buildCallGraph } = sigmapModule<{ buildCallGraph(root: string, options: object): CallGraph }>(
    'src/graph/call-graph',
    arm,
  )
  const { build } = sigmapModule<{ build(files: string[], root: string): ImportGraph }>('src/graph/builder', arm)
  const { defs, forward } = buildCallGraph(root, { files: paths })
  const refOf = (id: string) => ({ ...(defs.get(id) ?? unreadable(id)), line: undefined })
  const imported = build(paths, root)
  const pathOf = (key: string) => imported.realPaths.get(key) ?? unreadable(key)
  return {
    calls: [...forward].flatMap(([from, callees]) => callees.map((to) => ({ from: refOf(from), to: refOf(to) }))),
    imports: [...imported.forward].flatMap(([from, targets]) => targets.map((to) => ({ from: pathOf(from), to: pathOf(to) }))),
  }
})

export const sigmapLookups = perRepo(async (repo) => {
  await buildIndex(repo)
  const server = await repo.mcp(process.execPath, [sigmapBin(repo.arm), '--mcp'])
  const ask = async (tool: string, input: Record<string, unknown>) => (await server.call(tool, input)).text
  return {
    locate: async (query: string) => searchHits(await ask('search_signatures', { query }), query),
    resolve: async (name: string) => signatures(await ask('get_callee_signatures', { symbols: [name] }), name),
    // It has no tool for paths, but this one lists all that a function leads to.
    async path(from: Ref, to: Ref) {
      const text = await ask('get_method_impact', { symbol: `${from.file}#${from.name}`, direction: 'callees' })
      return text.startsWith('## Callees') ? text.includes(`- \`${to.file}#${to.name}\``) : unreadable(text)
    },
  }
})

// Its defaults would leave out deep folders, and all but 25 signatures of a file.
async function buildIndex({ root, files, exec, arm }: Repo): Promise<void> {
  const srcDirs = [...new Set(files.map((file) => file.split('/')[0]))]
  const config = { srcDirs, maxDepth: 20, maxSigsPerFile: 10_000, mcp: { autoRegister: false }, changes: false }
  writeFileSync(join(root, 'gen-context.config.json'), JSON.stringify(config))
  await exec(process.execPath, [sigmapBin(arm)])
}

function searchHits(text: string, query: string): Ref[] {
  if (text.startsWith('No signatures found')) return []
  if (!text.startsWith('### ')) return unreadable(text)
  return text.split(/^### /m).flatMap((section) => {
    const [file = '', ...lines] = section.split('\n')
    return lines.filter(Boolean).map((line) => {
      const name = line.split(/[^\p{L}\p{N}_$?!-]+/u).find((word) => word.toLowerCase().includes(query.toLowerCase()))
      return { file, name: name ?? unreadable(line), line: lineOf(line) }
    })
  })
}

function signatures(text: string, name: string): Ref[] {
  const [heading, ...lines] = text.split('\n')
  if (heading !== `### ${name}`) return unreadable(text)
  if (lines[0]?.startsWith('_not found in index')) return []
  return lines.map((line) => ({ file: / {4}\(([^()]+)\)$/.exec(line)?.[1] ?? unreadable(line), name, line: lineOf(line) }))
}

function lineOf(signature: string): number | undefined {
  const line = / :(\d+)(?:-\d+)?/.exec(signature)?.[1]
  return line ? Number(line) : undefined
}

function unreadable(text: string): never {
  throw new Error(`SigMap's answer is not understood: ${text}`)
}
