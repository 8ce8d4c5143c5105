import type { Listed } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reference } from '../../references/contract.js'
import { referenceKind } from '../kinds.js'
import { perFile } from '../per-file/population.js'
import type { ExtractionJob, Listing } from '../population.js'
import { loadTagger } from './grammar.js'
import type { TreeSitterOptions } from './options.js'
import type { Tag } from './tags.js'

/** Tags have few words. The published queries say `function` for methods too, wherever the syntax is the same. */
const ALSO_MEANS: Record<string, string[]> = { function: ['function', 'method'] }
const ALSO_MEANS_IN: Record<string, typeof ALSO_MEANS> = {
  elixir: { function: ['macro'], module: ['protocol'] },
  php: { ...ALSO_MEANS, interface: ['trait'] },
}

export async function extractByTags(options: TreeSitterOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const tagger = await loadTagger(options, job.context)
  const definitions = (source: string): Listed[] =>
    withEnclosing(tagger.tags(source).filter(({ role }) => role === 'definition')).map(({ tag, enclosing }) => {
      const { name, kind, line, endLine } = tag
      const owner = tag.qualifier ?? (enclosing && isMember(tag, enclosing) ? enclosing.name : undefined)
      return {
        name,
        kind: referenceKind(kind, enclosing?.kind, job.reference.kinds) ?? kind,
        toolKind: kind,
        otherKinds: otherKindsOf(kind, job.reference),
        owner,
        ownerInferred: true,
        line,
        endLine,
        endUnknown: endLine === undefined,
      }
    })
  try {
    return await perFile(({ source }) => definitions(source), { timeout: options.timeout }).extract(job)
  } finally {
    tagger.close()
  }
}

function otherKindsOf(kind: string, { language, kinds }: Reference): string[] | undefined {
  return own(own(ALSO_MEANS_IN, language) ?? ALSO_MEANS, kind)?.filter((each) => kinds.includes(each))
}

// A tags query gives no owners. The tag around a Rust `impl` or an untagged Java enum would only be a guess at one.
function isMember(tag: Tag, enclosing: Tag): boolean {
  return tag.holderStart === enclosing.start && !isCallable(enclosing)
}

function isCallable({ kind }: Tag): boolean {
  return kind === 'method' || kind === 'function'
}

function withEnclosing(tags: Tag[]): { tag: Tag; enclosing: Tag | undefined }[] {
  const open: Tag[] = []
  return tags
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .map((tag) => {
      while (open.length > 0 && (open.at(-1)?.end ?? 0) < tag.end) open.pop()
      const around = open.filter(({ start, end }) => start < tag.start || end > tag.end)
      // A method that is defined inside another still belongs to the class.
      const enclosing = around.findLast((each) => tag.kind !== 'method' || !isCallable(each))
      open.push(tag)
      return { tag, enclosing }
    })
}
