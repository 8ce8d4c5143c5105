import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type * as TreeSitter from 'web-tree-sitter'
import { npm } from '../../corpus/npm.js'
import { messageOf, RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import { sha256 } from '../../system/files/hash.js'
import { clean, readText } from '../../system/files/text.js'
import { findPeer } from '../../system/packages/peer.js'
import type { GrammarOptions } from './options.js'
import { isTagsQuery, type Tag, tagsIn } from './tags.js'

export interface Tagger {
  /** In the order of their names in the source. */
  tags(source: string): Tag[]
  /** Frees its WebAssembly memory. */
  close(): void
}

// The runtime is one for each process, and it can never unload a grammar.
const runtimes = new Map<string, Promise<typeof TreeSitter>>()
const languages = new Map<string, Promise<TreeSitter.Language>>()

/** Loads a WebAssembly grammar with its tags query. Unmeasured without web-tree-sitter, or where a download fails. */
export async function loadTagger({ grammar, query }: GrammarOptions, context: RunContext): Promise<Tagger> {
  const peer = findPeer(context.root, 'web-tree-sitter', '>=0.25')
  const { Language, Parser, Query } = await remembered(runtimes, peer.folder, async () => {
    const runtime = await peer.load<typeof TreeSitter>()
    await runtime.Parser.init()
    return runtime
  })
  const wasm = await locate(wasmIn(await locate(grammar, context)), context)
  const queryFiles = await Promise.all(
    [query ?? join(dirname(wasm), 'queries', 'tags.scm')].flat().map((each) => locate(each, context)),
  )
  const bytes = readFileSync(wasm)
  const parser = new Parser()
  const failing = (what: string) => (error: unknown) => {
    parser.delete()
    throw new RecallError(`${what}: ${messageOf(error)}`)
  }
  const language = await remembered(languages, `${peer.folder} ${sha256(bytes)}`, () => Language.load(bytes))
    .then((loaded) => parser.setLanguage(loaded) && loaded)
    .catch(failing(`web-tree-sitter ${peer.version} cannot load ${wasm}. Build it with a matching \`tree-sitter build --wasm\``))
  const compiled = await (async () => new Query(language, queryFiles.map((path) => clean(readText(path))).join('\n')))().catch(
    failing(`The query ${queryFiles.join(' + ')} does not fit ${wasm}`),
  )
  const close = () => {
    compiled.delete()
    parser.delete()
  }
  if (!isTagsQuery(compiled)) {
    close()
    throw new RecallError(
      `${queryFiles.join(' + ')} is no tags query: it must capture @name and @definition.<kind>, or @name.definition.<kind>.`,
    )
  }
  return { tags: (source) => parseAndTag(source, parser, compiled), close }
}

function remembered<Value>(memory: Map<string, Value>, key: string, make: () => Value): Value {
  const value = memory.get(key) ?? make()
  memory.set(key, value)
  return value
}

async function locate(location: string, context: RunContext): Promise<string> {
  const [, spec, inside = ''] = /^npm:((?:@[^/]+\/)?[^/]+)(?:\/(.*))?$/.exec(location) ?? []
  const path = spec ? join(await npm(spec).locate(context), inside) : resolve(context.root, location)
  if (!existsSync(path)) {
    const forms = 'a path from the Vitest root, or one such as "npm:tree-sitter-python@0.25.0"'
    throw new RecallError(`${spec ? location : path} does not exist. \`grammar\` and \`query\` each take ${forms}.`)
  }
  if (!spec && !path.startsWith(context.cacheDir) && statSync(path).isFile()) context.watch(path)
  return path
}

function wasmIn(path: string): string {
  if (!statSync(path).isDirectory()) return path
  const found = readdirSync(path).filter((name) => name.endsWith('.wasm'))
  if (found.length === 1) return join(path, ...found)
  throw new RecallError(
    found.length === 0
      ? `${path} holds no .wasm grammar. Make one with: npx tree-sitter build --wasm`
      : `${path} holds several grammars. End \`grammar\` with one of: ${found.map((name) => `/${name}`).join(', ')}`,
  )
}

function parseAndTag(source: string, parser: TreeSitter.Parser, query: TreeSitter.Query): Tag[] {
  // A parse that ran out of time would be resumed.
  parser.reset()
  const tree = parser.parse(source)
  if (!tree) throw new Error('tree-sitter returned no tree')
  try {
    return tagsIn(source, tree, query)
  } finally {
    tree.delete()
  }
}
