import { join } from 'node:path'
import { perRepo, type Ref } from 'vitest-recall'
import { sigmapModule } from './load.js'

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

export function unreadable(text: string): never {
  throw new Error(`SigMap's answer is not understood: ${text}`)
}
