import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { perRepo, type Ref, type Repo } from 'vitest-recall'
import { unreadable } from './graph.js'
import { sigmapBin } from './load.js'

export const sigmapLookups = perRepo(async (repo) => {
  await buildIndex(repo)
  const server = await repo.mcp(process.execPath, [sigmapBin(repo.arm), '--mcp'])
  const ask = async (tool: string, input: Record<string, unknown>) => (await server.call(tool, input)).text
  const reaching = async ({ file, name }: Ref, depth: number) =>
    methods(await ask('get_method_impact', { symbol: `${file}#${name}`, depth }))
  return {
    locate: async (query: string) => searchHits(await ask('search_signatures', { query }), query),
    resolve: async (name: string) => signatures(await ask('get_callee_signatures', { symbols: [name] }), name),
    // It has no tool for paths, but this one lists all that a function leads to.
    async path(from: Ref, to: Ref) {
      const text = await ask('get_method_impact', { symbol: `${from.file}#${from.name}`, direction: 'callees' })
      return text.startsWith('## Callees') ? text.includes(`- \`${to.file}#${to.name}\``) : unreadable(text)
    },
    callers: (ref: Ref) => reaching(ref, 1),
    impact: reaching,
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

function methods(text: string): Ref[] {
  if (!text.startsWith('## Callers')) return unreadable(text)
  return Array.from(text.matchAll(/^- `([^#]+)#(.+)`$/gm), ([, file = '', name = '']) => ({ file, name }))
}

function lineOf(signature: string): number | undefined {
  const line = / :(\d+)(?:-\d+)?/.exec(signature)?.[1]
  return line ? Number(line) : undefined
}
