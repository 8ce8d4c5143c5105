import type { Definition, ReferenceDefinition } from '../../../model/definition.js'
import type { Judged } from '../score/outcomes.js'

/** A file for which the tool gave an answer. */
export interface AnsweredFile {
  path: string
  answer: readonly Definition[]
  /** The definitions that count, in source order. */
  judged: Judged[]
  /** Those, and the ones that do not count. */
  definitions(): ReferenceDefinition[]
  lines(): string[]
}

/** Gives the tool other texts under these paths. Where it fails on one, that has no listings. */
export type AskAgain = (files: readonly { path: string; lines: readonly string[] }[]) => Promise<(readonly Definition[])[]>
