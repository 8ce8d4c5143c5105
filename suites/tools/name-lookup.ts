import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { AnswerRecord, Repo } from 'vitest-recall'
import type { RunContext } from '../../build/system/context.js'
import { loadTagger } from '../../build/tools/tree-sitter/grammar.js'
import type { Tag } from '../../build/tools/tree-sitter/tags.js'

type Found = Tag & { path: string }

/** TypeScript's tags query only adds to JavaScript's. */
const GRAMMAR = {
  grammar: 'npm:tree-sitter-typescript@0.23.2/tree-sitter-typescript.wasm',
  query: ['npm:tree-sitter-typescript@0.23.2/queries/tags.scm', 'npm:tree-sitter-javascript@0.23.1/queries/tags.scm'],
}

/**
 * The least that a resolver without a compiler can do: bind each tagged reference to the tagged definitions of its
 * name, the nearest first. It borrows the grammar loader of `treeSitterTags`, which is not public.
 */
export const nameLookup = {
  type: 'perRepo' as const,
  options: {},
  async *run({ root, files }: Repo, context: RunContext): AsyncGenerator<AnswerRecord> {
    const tagger = await loadTagger(GRAMMAR, context)
    const tags = files.flatMap((path) => tagger.tags(readFileSync(join(root, path), 'utf8')).map((tag) => ({ ...tag, path })))
    tagger.close()
    yield { type: 'meta', provenanceRank: { file: 2, folder: 1 } }
    const byName = new Map<string, Found[]>()
    for (const tag of tags.filter(({ role }) => role === 'definition')) {
      byName.set(tag.name, [...(byName.get(tag.name) ?? []), tag])
      yield { type: 'definition', ...tag }
    }
    for (const tag of tags.filter(({ role }) => role === 'reference')) {
      const { path, line, column, kind } = tag
      yield { type: 'reference', path, line, column, role: kind, candidates: candidates(tag, byName.get(tag.name) ?? []) }
    }
  },
}

/** A name that one file defines scores 1, overloads and all. */
function candidates(reference: Found, definitions: Found[]) {
  const score = 1 / new Set(definitions.map(({ path }) => path)).size
  const nearness = (path: string) =>
    path === reference.path ? 'file' : posix.dirname(path) === posix.dirname(reference.path) ? 'folder' : 'project'
  return definitions.map(({ path, line, column }) => ({ path, line, column, score, provenance: nearness(path) }))
}
