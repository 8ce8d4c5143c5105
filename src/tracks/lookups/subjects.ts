import type { GeneratedSource } from '../../corpus/generated/source.js'
import { describeCorpus, type LoadedSource } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { Score } from '../../model/measurement.js'
import type { Metrics } from '../../model/metric.js'
import { generatedId } from '../../references/graph/generated.js'
import type { RunContext } from '../../system/context.js'
import { loadGeneratedCorpus } from '../generated-corpus.js'
import { learnSource } from '../graph/real/session.js'
import type { GraphReference } from '../graph/reference.js'
import type { Entity } from '../graph/truth/entities.js'
import type { Truth } from '../graph/truth/truth.js'

/** One source, with what may be asked about it. */
export interface Subjects {
  source: LoadedSource
  truth: Truth
  /** The functions that every tool can be expected to know by name. */
  functions: Entity[]
  /** Names that only comments and strings seem to define. */
  ghosts: readonly { file: string; name: string }[]
  /** No call leaves a project. A sample is spread evenly over them. */
  projectOf(entity: Entity): string
  /** What the generator made hard about a function. */
  trapOf(entity: Entity): string | undefined
}

export interface KnownCorpus {
  sources: Subjects[]
  /** What every Score on it starts with. */
  heading(metricsOf: (source: LoadedSource) => Metrics): Pick<Score, 'reference' | 'corpus' | 'rejected'>
}

export async function learnGenerated(generated: GeneratedSource, context: RunContext): Promise<KnownCorpus> {
  const { codebase, truth, source, heading } = await loadGeneratedCorpus(generated, context)
  const written = new Map(codebase.definitions.map((each) => [truth.entities.byId(generatedId(each)), each]))
  const subjects: Subjects = {
    source,
    truth,
    functions: functionsIn(truth).filter((each) => written.get(each)?.role === 'callable'),
    ghosts: codebase.ghosts,
    projectOf: ({ file }) => file.split('/', 2).join('/'),
    trapOf: (entity) => [written.get(entity)?.trap].find((trap) => trap !== 'plain'),
  }
  return { sources: [subjects], heading: () => heading }
}

export async function learnReal(reference: GraphReference, context: RunContext): Promise<KnownCorpus> {
  const { corpus, binder } = await reference.open(context)
  const { name, version, tier, note } = binder
  const sources: Subjects[] = []
  const rejected: NonNullable<Score['rejected']> = []
  for (const source of corpus.sources) {
    const known = await learnSource(reference, binder, source, context)
    const { truth } = known
    sources.push({ source, truth, functions: functionsIn(truth), ghosts: [], projectOf: () => '', trapOf: () => undefined })
    rejected.push(...known.rejected)
  }
  if (sources.every(({ functions }) => functions.length === 0)) {
    const names = corpus.sources.map((source) => source.name).join(' or ')
    throw new RecallError(`${name} sees no function in ${names}, so nothing can be asked. Widen the corpus's \`include\`.`)
  }
  return {
    sources,
    heading: (metricsOf) => ({
      reference: { name, version, tier, ...(note && { note }) },
      ...describeCorpus(corpus, metricsOf),
      rejected,
    }),
  }
}

/** Not one that is local, has no body or no plain name, or that the language calls by itself: tools differ on those. */
function functionsIn({ entities }: Truth): Entity[] {
  const hasBody = ({ declarations }: Entity) => declarations.some(({ prototype, abstract }) => !prototype && !abstract)
  const isImplicit = ({ declarations }: Entity) => declarations.some(({ implicit }) => implicit)
  return entities.all.filter((each) => each.kind === 'function' && isNamed(each) && hasBody(each) && !isImplicit(each))
}

export function isNamed({ name, within }: Entity): boolean {
  return !within && name !== 'default' && /^[\p{ID_Continue}$]+[?!]?$/u.test(name)
}
