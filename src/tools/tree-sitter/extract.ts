import type { Definition } from '../../model/definition.js'
import { own } from '../../model/order.js'
import { referenceKind } from '../kinds.js'
import { perFile } from '../per-file/population.js'
import type { ExtractionJob, Listing } from '../population.js'
import { loadTagger, type Tag } from './grammar.js'
import type { TreeSitterOptions } from './population.js'

export async function extractByTags(options: TreeSitterOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const tagger = await loadTagger(options, job.context)
  const definitions = (source: string): Definition[] =>
    withOwners(tagger.tags(source).filter(({ role }) => role === 'definition')).map(({ tag: { name, kind, line }, owner }) => ({
      name,
      kind: own(options.kinds, kind) ?? referenceKind(kind, owner?.kind, job.reference.kinds) ?? kind,
      owner: owner?.name,
      line,
    }))
  try {
    return await perFile(({ source }) => definitions(source), { timeout: options.timeout }).extract(job)
  } finally {
    tagger.close()
  }
}

// A tags query gives no owners, so the nearest definition around each stands in.
function withOwners(tags: Tag[]): { tag: Tag; owner: Tag | undefined }[] {
  const open: Tag[] = []
  return tags
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .map((tag) => {
      while (open.length > 0 && (open.at(-1)?.end ?? 0) < tag.end) open.pop()
      const around = open.filter(({ start, end }) => start < tag.start || end > tag.end)
      // A method that is defined inside another still belongs to the class.
      const owner = around.findLast(({ kind }) => tag.kind !== 'method' || (kind !== 'method' && kind !== 'function'))
      open.push(tag)
      return { tag, owner }
    })
}
