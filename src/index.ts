import { releaseTrack } from './release/track.js'
import { agreementTrack } from './tracks/agreement/track.js'
import { extractionTrack } from './tracks/extraction/track.js'
import { graphTrack } from './tracks/graph/track.js'
import { lookupsTrack } from './tracks/lookups/track.js'
import { resolutionTrack } from './tracks/resolution/track.js'
import { supplyChainTrack } from './tracks/supply-chain/track.js'
import { updatesTrack } from './tracks/updates/track.js'
import { suiteOf } from './vitest/worker/suite.js'

export { dir } from './corpus/dir.js'
export { type GeneratedSource, generated } from './corpus/generated/source.js'
export { git } from './corpus/git.js'
export { type ManifestSource, manifests } from './corpus/manifests/source.js'
export { npm } from './corpus/npm.js'
export type { Source } from './corpus/source.js'
export type { Definition } from './model/definition.js'
export type { Output as ExecOutput } from './system/process/run.js'
export type { AnswerRecord } from './tools/answers/format.js'
export type { Extractor, FileInput } from './tools/per-file/extractor.js'
export { perFile } from './tools/per-file/population.js'
export { perRepo } from './tools/per-repo/population.js'
export type { Arm, FilePopulation, McpClient, Repo, RepoPopulation } from './tools/population.js'
export type { ExtractionAnswer } from './tracks/extraction/ask.js'
export type { SkipCandidate, SkipRule } from './tracks/extraction/rules.js'
export type { Facts } from './tracks/facts/answer.js'
export type { GraphAnswer } from './tracks/graph/answer.js'
export type { Lookups } from './tracks/lookups/contract.js'
export type { EndRef, Ref } from './tracks/refs/ref.js'
export type { Dependency } from './tracks/supply-chain/row.js'
export type { SupplyChainAnswer } from './tracks/supply-chain/track.js'
export type { Suite } from './tracks/track.js'
export type { Updatable } from './tracks/updates/contract.js'
export { editTraps } from './tracks/updates/traps/source.js'
export { type Measured, measure } from './vitest/worker/suite.js'

/** Of the definitions that the reference sees, how many does the tool list? */
export const extraction = suiteOf(extractionTrack)

/** Of the dependencies that the manifests declare, how many does the scanner list, and is its SBOM reproducible? */
export const supplyChain = suiteOf(supplyChainTrack)

/** Does the tool bind each reference to the definition that the compiler does? */
export const resolution = suiteOf(resolutionTrack)

/** Of the edges that a compiler binds, or that the generator wrote, how many does the tool's graph hold? */
export const codeGraph = suiteOf(graphTrack)

/** Asked where a name is defined or what calls a function, how often is the tool right, and how soon? */
export const lookups = suiteOf(lookupsTrack)

/** After an edit, is the tool's updated index the same as a clean one? */
export const updates = suiteOf(updatesTrack)

/** Do two engines of one tool list the same facts? */
export const agreement = suiteOf(agreementTrack)

/** Is the archive about to be published worse, slower or larger than the previous release? */
export const release = suiteOf(releaseTrack)
