import { type Codebase, GENERATOR } from '../corpus/generated/codebase.js'
import type { GeneratedSource } from '../corpus/generated/source.js'
import { describeCorpus, type LoadedSource, loadCorpus } from '../corpus/load.js'
import type { Score } from '../model/measurement.js'
import type { RunContext } from '../system/context.js'
import type { CorpusPaths } from './refs/ref.js'

/** Generated code on disk, with its truth. */
export interface GeneratedCorpus {
  codebase: Codebase
  source: LoadedSource
  paths: CorpusPaths
  /** What every Score on it starts with. */
  heading: Pick<Score, 'reference' | 'corpus' | 'profile' | 'rules'>
}

export async function loadGeneratedCorpus(generated: GeneratedSource, context: RunContext): Promise<GeneratedCorpus> {
  const [codebase, corpus] = await Promise.all([generated.codebase(context), loadCorpus([generated], ['**'], context)])
  const [source] = corpus.sources
  if (!source) throw new Error('generated() gave no source')
  const [example] = codebase.files.keys()
  const paths = { has: (path: string) => codebase.files.has(path), example }
  return { codebase, source, paths, heading: { reference: GENERATOR, ...describeCorpus(corpus), rules: {} } }
}
