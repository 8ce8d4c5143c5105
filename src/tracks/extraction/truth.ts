import { EventEmitter, once } from 'node:events'
import type { CorpusFile, LoadedSource } from '../../corpus/load.js'
import type { Parsed, Parser, PartlyRead, Reference } from '../../references/contract.js'
import { parseSource } from '../../references/parse.js'
import type { RunContext } from '../../system/context.js'

/** What the reference says about one source. It can be read while the parser still works. */
export interface Truth {
  source: LoadedSource
  results: Promise<Map<string, Parsed>>
  /** Undefined until the file is parsed, and where it is rejected. */
  contentOf(path: string): PartlyRead | undefined
  /** The files that parse, in the corpus's order, each as soon as it is known. */
  parsedFiles(): AsyncIterable<CorpusFile>
}

/** A parser that says of each path what the reference said of it in `truth`, whatever the file holds now. */
export function repeating(truth: Truth, { name, version, tier }: Parser): Parser {
  return { name, version, tier, parse: ({ path }) => truth.contentOf(path) ?? { error: 'the original was rejected' } }
}

/** Starts parsing once `after` settles, so that sources take the cores in turn. */
export function startParsing(
  reference: Reference,
  parser: Parser,
  source: LoadedSource,
  context: RunContext,
  after?: Promise<unknown>,
): Truth {
  const parses = new Map<string, PartlyRead | undefined>()
  const events = new EventEmitter().setMaxListeners(0)
  const results = Promise.resolve(after).then(() =>
    parseSource(reference, parser, source, context, (file, parsed) => {
      const content = Array.isArray(parsed) ? { definitions: parsed, unread: [] } : parsed
      parses.set(file.path, 'error' in content ? undefined : content)
      events.emit('file')
    }),
  )
  // Whoever reads the results gets the error. Until then it is not unhandled.
  results.catch(() => {})
  return {
    source,
    results,
    contentOf: (path) => parses.get(path),
    async *parsedFiles() {
      for (const file of source.files) {
        while (!parses.has(file.path)) await Promise.race([once(events, 'file'), results])
        if (parses.get(file.path)) yield file
      }
    },
  }
}
