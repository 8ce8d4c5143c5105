import type { LoadedSource } from '../../corpus/load.js'
import type { TreeEntry } from '../../system/files/tree.js'
import type { Workspace } from '../per-repo/repo.js'
import type { AnswerRecords } from './format.js'

/** Where one file has references, as offsets in its text, in UTF-16 units and with its BOM. */
export interface Question {
  /** From the source's root, as the disk spells it. */
  path: string
  offsets: number[]
}

/** A tool that lists nothing by itself, and answers where it is asked. It serves resolution only. */
export interface LocationPopulation {
  type: 'perLocation'
  /** @internal What the tool's copy of a source must lack. */
  leaveOut(source: LoadedSource): Promise<(item: TreeEntry) => boolean>
  /** @internal */
  answer(questions: Iterable<Question>, workspace: Workspace): AnswerRecords
}
