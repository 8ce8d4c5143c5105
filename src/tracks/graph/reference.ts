import { z } from 'zod'
import type { Corpus } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import { type Reference, referenceSchema } from '../../references/contract.js'
import type { Binder } from '../../references/graph/contract.js'
import { type ScipReference, scipReferenceSchema } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'

/** Where the true graph of real code comes from: a language's compiler, or a SCIP index. */
export interface GraphReference extends Pick<Reference, 'language' | 'fold' | 'conventions'> {
  open(context: RunContext): Promise<{ corpus: Corpus; binder: Binder }>
}

const WITH_BINDER =
  'typescript(), typescriptReact(), javascript(), python(), go(), java(), csharp(), c(), cpp(), rust(), dart() and swift()'

/** Checks a suite's `reference` option. `caller` is the track, as in `codeGraph()`. */
export function graphReference(given: unknown, sources: Source[], caller: string): GraphReference {
  const index = scipReferenceSchema.safeParse(given).data
  if (index) return fromIndex(index, sources, caller)
  const { reference } = validate(z.object({ reference: referenceSchema }), { reference: given }, caller)
  const { language, fold, conventions, files, graph } = reference as Reference
  if (!graph) {
    throw new RecallError(
      `${caller}: the ${language} reference cannot bind calls. These can: ${WITH_BINDER}. ` +
        "For any other language, give an index from its SCIP indexer, as in `reference: scip('index.scip')`, or leave `reference` out and use generated().",
    )
  }
  return {
    language,
    fold,
    conventions,
    async open(context) {
      const { loadCorpus } = await import('../../corpus/load.js')
      const [corpus, binder] = await Promise.all([loadCorpus(sources, files, context), graph(context)])
      return { corpus, binder }
    },
  }
}

// An index names no language, and the metrics are named before it is read.
function fromIndex(index: ScipReference, sources: Source[], caller: string): GraphReference {
  if (sources.length > 1 && 'file' in index) {
    throw new RecallError(
      `${caller}: a saved index describes one source, and the corpus has ${sources.length}. Give each its own suite, or use scip({ run }).`,
    )
  }
  return { language: 'scip', open: async (context) => (await import('./indexed.js')).openIndex(index, sources, context) }
}
