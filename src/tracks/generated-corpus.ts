import { type Codebase, GENERATOR, type TrueDefinition } from '../corpus/generated/codebase.js'
import type { GeneratedSource } from '../corpus/generated/source.js'
import { describeCorpus, type LoadedSource, loadCorpus } from '../corpus/load.js'
import type { Score } from '../model/measurement.js'
import { generatedGraphs, generatedId } from '../references/graph/generated.js'
import type { RunContext } from '../system/context.js'
import { corpusPath } from '../tools/tool-path.js'
import type { End } from './graph/truth/ends.js'
import { arrangeTruth, type Truth } from './graph/truth/truth.js'
import type { CorpusPaths, Ref } from './refs/ref.js'

/** A ref, with the generator's records of what it may mean. */
export interface Identified extends End {
  definitions: TrueDefinition[]
}

export type Identify = (ref: Ref) => Identified

/** Generated code on disk, with its truth. */
export interface GeneratedCorpus {
  codebase: Codebase
  truth: Truth
  source: LoadedSource
  paths: CorpusPaths
  /** Reads the refs of a tool that ran in `root`. */
  identifierIn(root: string): Identify
  /** What every Score on it starts with. */
  heading: Pick<Score, 'reference' | 'corpus' | 'profile' | 'rules'>
}

export async function loadGeneratedCorpus(generated: GeneratedSource, context: RunContext): Promise<GeneratedCorpus> {
  const [codebase, corpus] = await Promise.all([generated.codebase(context), loadCorpus([generated], ['**'], context)])
  const [source] = corpus.sources
  if (!source) throw new Error('generated() gave no source')
  const [example] = codebase.files.keys()
  const truth = generatedTruth(codebase)
  const byId = new Map(codebase.definitions.map((each) => [generatedId(each), each]))
  return {
    codebase,
    truth,
    source,
    paths: { has: (path) => codebase.files.has(path), example },
    identifierIn: (root) => (ref) => {
      const end = truth.identify({ ...ref, file: corpusPath(ref.file, root) })
      return { ...end, definitions: end.declarations.flatMap(({ id }) => byId.get(id) ?? []) }
    },
    heading: { reference: GENERATOR, ...describeCorpus(corpus), rules: {} },
  }
}

export function generatedTruth(codebase: Codebase): Truth {
  const { files } = codebase
  const languages = new Set([...files.keys()].map((file) => file.split('/', 1)[0]))
  const source = {
    linesOf: (file: string) => files.get(file)?.split('\n') ?? [],
    has: (path: string) => files.has(path) || languages.has(path),
  }
  return arrangeTruth(generatedGraphs(codebase), source)
}
