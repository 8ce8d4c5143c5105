import { type Codebase, GENERATOR } from '../../corpus/generated/codebase.js'
import type { GeneratedSource } from '../../corpus/generated/source.js'
import { describeCorpus, type LoadedSource, loadCorpus } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { Score } from '../../model/measurement.js'
import type { RunContext } from '../../system/context.js'

/** Generated code on disk, with its truth. */
export interface Ground {
  codebase: Codebase
  source: LoadedSource
  /** What every Score on it starts with. */
  heading: Pick<Score, 'reference' | 'corpus' | 'profile' | 'rules'>
}

export async function loadGround(generated: GeneratedSource, context: RunContext): Promise<Ground> {
  const [codebase, corpus] = await Promise.all([generated.codebase(context), loadCorpus([generated], ['**'], context)])
  const [source] = corpus.sources
  if (!source) throw new Error('generated() gave no source')
  return { codebase, source, heading: { reference: GENERATOR, ...describeCorpus(corpus), rules: {} } }
}

/** A tool none of whose paths is in the corpus would score zero for the fault of its adapter. */
export function refuseForeignPaths(paths: readonly string[], { files }: Codebase, population: string): void {
  if (paths.length === 0 || paths.some((path) => files.has(path))) return
  const [real] = files.keys()
  throw new RecallError(
    `The population ${population}: none of its paths is in the corpus. It gave ${JSON.stringify(paths[0])}; a real one is ${JSON.stringify(real)}.`,
  )
}
