import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, orSkip, projectRoot, scoreOf, testContext } from '../../../test/support/context.js'
import { findRustAnalyzer, SERVERS } from '../../../test/support/servers.js'
import { figures, scoreOn } from '../../../test/support/toy.js'
import { TRAPS } from '../../../test/support/traps.js'
import { dir } from '../../corpus/dir.js'
import { loadCorpus } from '../../corpus/load.js'
import { c, cpp, go, java, python, rust, typescript } from '../../references.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { withWorkspace } from '../per-repo/repo.js'
import { languageServer } from './client.js'
import { keptFromServer } from './restricted-copy.js'
import { lspSymbols } from './symbols.js'

/** A small project of fixtures/adapters/servers, with the files by which that server would run its code. */
async function trappedProject(server, { language }, skip) {
  skip(process.platform === 'win32', 'the traps are shell scripts')
  if (server === 'rust-analyzer') await orSkip(skip, findRustAnalyzer())
  const [root, markers] = [folderWith(), folderWith()]
  cpSync(join(projectRoot, 'fixtures/adapters/servers', language), root, { recursive: true })
  const { made, options } = await orSkip(skip, TRAPS[server](root, markers))
  return {
    corpus: dir(root, { exclude: 'build.rs' }),
    options: { ...SERVERS[server](), ...options, timeout: 30_000 },
    made,
    marked: () => readdirSync(markers).sort(),
  }
}

// The counts are those of the fixtures, read from their text. The last is of what only side metrics count, such as enum members.
describe.for([
  ['gopls', go, { struct: 1, interface: 1, type: 2, function: 1, method: 2 }, 1],
  ['rust-analyzer', rust, { module: 1, struct: 1, enum: 1, type: 1, trait: 1, function: 1, method: 3 }, 1],
  ['clangd', cpp, { class: 1, struct: 1, union: 1, type: 2, enum: 1, function: 1, method: 3, field: 3 }, 3],
  ['jdtls', java, { class: 1, interface: 1, enum: 1, method: 4 }, 2],
  ['pyright', python, { class: 1, function: 1, method: 2 }],
  ['typescript-language-server', typescript, { class: 1, function: 1, method: 1 }],
])('%s', { timeout: 240_000 }, ([server, language, counts, onTheSide = 0]) => {
  test('is charged for nothing on a small project, and runs none of its code', async ({ skip }) => {
    const reference = language()
    const { corpus, options, marked } = await trappedProject(server, reference, skip)
    const rules = counts.field ? { also: ['field'] } : {}
    const track = extractionTrack({ reference, corpus, rules, populations: { server: lspSymbols(options) } })
    const score = await orSkip(skip, scoreOf(track))
    expect(marked()).toEqual([])
    expect(score.findings).toEqual([])
    const all = Object.values(counts).reduce((sum, count) => sum + count)
    expect(figures(score)).toMatchObject({
      ...Object.fromEntries(Object.entries(counts).map(([kind, count]) => [`recall.${kind}`, `${count}/${count}`])),
      lines: `${all + onTheSide}/${all + onTheSide}`,
    })
    // A field or enum member of one line says nothing about where the server ends those.
    expect(score.metrics.spans.count).toBeGreaterThanOrEqual(all)
  })

  test('runs that code under trustCorpus, by the time of its first answer', async ({ skip }) => {
    const reference = language()
    const { corpus, options, made, marked } = await trappedProject(server, reference, skip)
    const trusting = { ...options, trustCorpus: true }
    const [source] = (await loadCorpus([corpus], reference.files, testContext())).sources
    const askOnce = (workspace) => {
      const client = languageServer(trusting, workspace, { feature: 'documentSymbol', capabilities: {} })
      const ask = ({ uri }) => client.request('textDocument/documentSymbol', { textDocument: { uri } })
      return client.withDocument(source.files[0].path, ask).catch((error) => {
        // The corpus's own tsserver answers nothing.
        if (server !== 'typescript-language-server') throw error
      })
    }
    await orSkip(skip, withWorkspace(source, testContext(), undefined, askOnce, keptFromServer(trusting, source)))
    expect(marked()).toEqual(made)
  })
})

test('clangd reads each file as the reference does, and is still charged for what it loses', async ({ skip }) => {
  const files = {
    'include/lib/api.h': '#define API\n',
    'src/flags.c': '#include <lib/api.h>\n#ifdef WIDE\nAPI int wide(void) { return 0; }\n#endif\n',
    'src/main.c': '#define DECLARE(type) type\ntypedef int Size;\n#include "part.h"\n',
    'src/part.h': 'DECLARE(Size) measure(Size of);\n',
  }
  const score = (initializationOptions) =>
    scoreOn(files, lspSymbols({ ...SERVERS.clangd(), initializationOptions }), { reference: c({ flags: ['-DWIDE'] }) })
  const alike = await orSkip(skip, score(undefined))
  expect(alike.findings).toEqual([])
  expect(figures(alike)['recall.function']).toBe('2/2')
  expect(figures(await score({ fallbackFlags: ['-UWIDE'] }))['recall.function']).toBe('1/2')
})

test("clangd's symbol for the use of a macro owns nothing", async ({ skip }) => {
  const files = { 'a.cpp': '#define GET(n) int n();\nstruct A {\nGET(size)\n};\n' }
  const score = await orSkip(skip, scoreOn(files, lspSymbols(SERVERS.clangd()), { reference: cpp() }))
  expect([score.findings, figures(score)['recall.macro-made']]).toEqual([[], '1/1'])
})
