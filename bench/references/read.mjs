// Does what a suite does before it runs any tool: finds the toolchain, loads the corpus, and parses or binds it.
// It prints what it read, how long that took, and the CPU time that was spent before that.
import { loadCorpus } from '../../build/corpus/load.js'
import { factoryName } from '../../build/references/catalog.js'
import { closeParser, loadParser, parseSource } from '../../build/references/parse.js'
import { quietContext } from '../../build/system/context.js'
import { learnSource } from '../../build/tracks/graph/real/session.js'
import { graphReference } from '../../build/tracks/graph/reference.js'
import { sourceOf } from './cases.mjs'

const { track, language, options, corpus, root, cacheDir } = JSON.parse(process.argv[2])
const factories = await import('../../dist/references.js')
const reference = factories[factoryName(language)](options)
let builtHelper = false
const context = {
  ...quietContext({ root, cacheDir, profile: 'full' }),
  progress(text) {
    builtHelper ||= /^building the \w+ helper/.test(text)
  },
  warn: console.error,
}

// Checking a download takes the same time for any reference.
const source = sourceOf(corpus)
const folder = await source.locate(context)
const sources = [{ ...source, locate: async () => folder }]
// Unbundled, these take far longer to load than they do for a user. The reference still loads its own from the bundle.
await Promise.all([import('execa'), import('../../build/corpus/select.js')])
const { user, system } = process.cpuUsage()
const start = performance.now()
const read = await (track === 'graph' ? bind() : parse())
console.log(JSON.stringify({ ...read, builtHelper, wall: (performance.now() - start) / 1000, before: (user + system) / 1e6 }))

async function parse() {
  const [corpus, parser] = await Promise.all([loadCorpus(sources, reference.files, context), loadParser(reference, context)])
  const results = await parseSource(reference, parser, corpus.sources[0], context).finally(() => closeParser(parser))
  const parsed = [...results.values()].filter((each) => !('error' in each))
  const found = parsed.reduce((sum, each) => sum + (each.definitions ?? each).length, 0)
  return { files: results.size, rejected: results.size - parsed.length, found }
}

async function bind() {
  const graph = graphReference(reference, sources, 'The benchmark')
  const { corpus, binder } = await graph.open(context)
  const { source, rejected, truth } = await learnSource(graph, binder, corpus.sources[0], context)
  return { files: source.files.length, rejected: rejected.length, found: truth.calls.length }
}
