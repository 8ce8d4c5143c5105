import { type EndRef, perRepo, type Ref } from 'vitest-recall'
import { env, indexWithCodegraph } from './database.js'

const TOOLS = { CODEGRAPH_MCP_TOOLS: 'search,node,callers,impact' }

// By default it lists 20 callers, and says that there are more. This is the most that it allows.
const LIMIT = 100

/** Its MCP server. It has no tool for paths. */
export const codegraphLookups = perRepo(async (repo) => {
  await indexWithCodegraph(repo)
  const server = await repo.mcp('codegraph', ['serve', '--mcp', '--no-watch'], { env: { ...env, ...TOOLS } })
  const ask = async (tool: string, input: Record<string, unknown>) => (await server.call(`codegraph_${tool}`, input)).text
  return {
    locate: async (query: string) => hits(await ask('search', { query })),
    resolve: async (symbol: string) => definitions(await ask('node', { symbol })),
    callers: async (ref: Ref) => callers(await ask('callers', { symbol: ref.name, file: ref.file, limit: LIMIT }), ref),
    impact: async (ref: Ref, depth: number) => affected(await ask('impact', { symbol: ref.name, file: ref.file, depth }), ref),
  }
})

const NOT_FOUND = /^(No results found|No callers found|Symbol ".*" not found)/

function hits(text: string): Ref[] {
  return refsIn(text, /^\*\*(?<name>.+)\*\* \(\w+\)\n(?<file>.+):(?<line>\d+)$/gm)
}

// An import is a node of its own, under the imported name.
function definitions(text: string): Ref[] {
  const one = /^\*\*(?<name>.+)\*\* \((?<kind>\w+)\)\n\n\*\*Location:\*\* (?<file>.+):(?<line>\d+)$/gm
  const several = /^- `(?<name>.+)` \((?<kind>\w+)\) — (?<file>.+):(?<line>\d+)$/gm
  return refsIn(text, /^\*\*\d+ definitions named/.test(text) ? several : one).filter(({ kind }) => kind !== 'import')
}

// It labels what is no call, such as an import or a reference.
function callers(text: string, ref: Ref): EndRef[] {
  const section = sectionOf(text, ref, /^(?=\*\*.+\*\* \(\w+\) — .+:\d+$)/m)
  if (section.includes('- (no callers)')) return []
  const listed = refsIn(section, /^- (?<name>.+) \(\w+\) - (?<file>.+?):(?<line>\d+)(?: — via (?<kind>.+))?$/gm)
  return listed.filter(({ kind }) => !kind || kind === 'instantiation' || kind === 'callback registration')
}

function affected(text: string, ref: Ref): EndRef[] {
  if (NOT_FOUND.test(text)) return []
  if (!text.startsWith('**Impact')) return unreadable(text)
  const files = [...sectionOf(text, ref, /^(?=\*\*Impact: ".+:\d+\)")/m).matchAll(/^\*\*(.+):\*\*\n(.+)$/gm)]
  return files.flatMap(([, file = '', list = '']) =>
    Array.from(list.matchAll(/(.+?):(\d+)(?:, |$)/g), ([, name, line]) => ({ file, name, line: Number(line) })),
  )
}

/** Where a file has several definitions of the name, each has a section whose heading gives its line. */
function sectionOf(text: string, { line }: Ref, heading: RegExp): string {
  const distance = (section: string) => Math.abs(Number(/^.*:(\d+)/.exec(section)?.[1]) - (line ?? 0))
  const sections = text.split(heading).slice(1)
  return sections.sort((a, b) => distance(a) - distance(b))[0] ?? text
}

function refsIn(text: string, pattern: RegExp): (Ref & { kind: string | undefined })[] {
  if (NOT_FOUND.test(text)) return []
  const refs = Array.from(text.matchAll(pattern), ({ groups: { file = '', name = '', line, kind } = {} }) => ({
    file,
    name,
    line: Number(line),
    kind,
  }))
  return refs.length > 0 ? refs : unreadable(text)
}

function unreadable(text: string): never {
  throw new Error(`codegraph's answer is not understood: ${text}`)
}
