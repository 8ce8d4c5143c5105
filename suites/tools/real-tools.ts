import type { Source } from 'vitest-recall'
import * as references from 'vitest-recall/references'
import { ctags, treeSitterTags } from 'vitest-recall/tools'
import * as repositories from '../repositories.js'
import { astGrep } from './ast-grep.js'
import { codegraph } from './codegraph/definitions.js'

interface Row {
  reference: references.Reference
  corpus: Source
  rules?: { also: ['assigned'] }
  /** The grammar whose own tags query is measured. */
  tags?: Parameters<typeof treeSitterTags>[0]
  astGrepFlags?: string[]
  /** The tools that do not read the language. */
  without?: string[]
}

const assigned = { also: ['assigned'] } satisfies Row['rules']
const grammar = (name: string) => ({ grammar: `npm:${name}` })

// TypeScript's query only adds to JavaScript's.
const typescriptTags = (dialect: string) => ({
  grammar: `npm:tree-sitter-typescript@0.23.2/tree-sitter-${dialect}.wasm`,
  query: ['npm:tree-sitter-typescript@0.23.2/queries/tags.scm', 'npm:tree-sitter-javascript@0.23.1/queries/tags.scm'],
})

const { express, zustand, reactHotToast, gson, cobra, bytes, hiredis, leveldbTables, serilog, okio, guzzle, rack } = repositories
const { requests, osLib, dartHttp, plug, penlight, nvm, vueElementAdmin, alamofire } = repositories

export const REAL_CODE: Record<string, Row> = {
  c: { reference: references.c(), corpus: hiredis, tags: grammar('tree-sitter-c@0.24.1') },
  cpp: {
    reference: references.cpp({ flags: ['-DLEVELDB_PLATFORM_POSIX'] }),
    corpus: leveldbTables,
    tags: grammar('tree-sitter-cpp@0.23.4'),
    // Left to itself, ast-grep reads a `.h` file as C.
    astGrepFlags: ['--lang', 'cpp'],
  },
  csharp: { reference: references.csharp(), corpus: serilog, tags: grammar('tree-sitter-c-sharp@0.23.5') },
  dart: { reference: references.dart(), corpus: dartHttp, without: ['ctags', 'ast-grep'] },
  elixir: {
    reference: references.elixir(),
    corpus: plug,
    tags: grammar('tree-sitter-elixir@0.3.5'),
    without: ['ast-grep', 'codegraph'],
  },
  go: { reference: references.go(), corpus: cobra, tags: grammar('tree-sitter-go@0.25.0') },
  java: { reference: references.java(), corpus: gson, tags: grammar('tree-sitter-java@0.23.5') },
  javascript: {
    reference: references.javascript(),
    corpus: express,
    rules: assigned,
    tags: grammar('tree-sitter-javascript@0.25.0'),
  },
  kotlin: { reference: references.kotlin(), corpus: okio },
  lua: {
    reference: references.lua(),
    corpus: penlight,
    tags: grammar('@tree-sitter-grammars/tree-sitter-lua@0.4.1'),
    without: ['ast-grep'],
  },
  php: { reference: references.php(), corpus: guzzle, tags: grammar('tree-sitter-php@0.24.2/tree-sitter-php.wasm') },
  python: { reference: references.python(), corpus: requests, tags: grammar('tree-sitter-python@0.25.0') },
  ruby: { reference: references.ruby({ embedded: true }), corpus: rack, tags: grammar('tree-sitter-ruby@0.23.1') },
  rust: { reference: references.rust(), corpus: bytes, tags: grammar('tree-sitter-rust@0.24.0') },
  scala: {
    reference: references.scala(),
    corpus: osLib,
    tags: grammar('tree-sitter-scala@0.24.0'),
    without: ['ctags', 'ast-grep'],
  },
  shell: { reference: references.shell(), corpus: nvm, without: ['ast-grep', 'codegraph'] },
  swift: { reference: references.swift(), corpus: alamofire, without: ['ctags'] },
  tsx: {
    reference: references.typescriptReact(),
    corpus: reactHotToast,
    rules: assigned,
    tags: typescriptTags('tsx'),
    without: ['ctags'],
  },
  typescript: { reference: references.typescript(), corpus: zustand, rules: assigned, tags: typescriptTags('typescript') },
  vue: { reference: references.vueSfc(), corpus: vueElementAdmin, without: ['ctags', 'ast-grep'] },
}

export function populationsOf({ tags, astGrepFlags, without = [] }: Row) {
  const all = {
    ctags: ctags(),
    ...(tags && { 'tags query': treeSitterTags(tags) }),
    'ast-grep': astGrep(astGrepFlags),
    codegraph,
  }
  return Object.fromEntries(Object.entries(all).filter(([name]) => !without.includes(name)))
}
