import type { CorpusFile, LoadedSource } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import type { Reference } from '../../references/contract.js'
import type { RunContext } from '../../system/context.js'
import type { ExtractionPopulation } from './ask.js'
import type { Scoring } from './rules.js'
import type { FileScore } from './score/outcomes.js'

export interface Setup {
  reference: Reference
  corpus: Source[]
  scoring: Scoring
  variants: boolean
  populations: Record<string, ExtractionPopulation>
}

export interface ScoredSource {
  name: string
  source: LoadedSource
  files: FileScore[]
}

/** One population, ready to be scored on the corpus or on files made from it. */
export interface Trial {
  setup: Setup
  context: RunContext
  sources: LoadedSource[]
  /** With `only`, a population that is asked file by file is asked for no other. */
  corpus(only?: ReadonlySet<CorpusFile>): Promise<ScoredSource[]>
  /** With `original`, each file is held to the definitions of that source's file, and the reference is not asked. */
  other(source: LoadedSource, original?: LoadedSource): Promise<ScoredSource>
}
