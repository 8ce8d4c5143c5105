import type { Fact } from '../../facts/read.js'
import type { Edit } from '../contract.js'
import type { Tree } from '../tree.js'

/** One edit and one update. */
export interface Step {
  edit: Edit
  /** What happens, to follow "after": "deleting src/a.ts". It is in the key of each finding. */
  label: string
  from: Tree
  to: Tree
  committed: boolean
  /** It starts from a clean build. Otherwise it goes on in the copy of the step before, if that converged. */
  startsClean?: boolean
  /** The edited file keeps its modification time. Such a step counts only if it changes a clean index. */
  keepsMtime?: boolean
  /** Each counts as a step of its own. There are several where independent edits share one update. */
  cases: [Case, ...Case[]]
}

export interface Case {
  /** A difference in a file under it is this case's. One in no case's folder is the first's. */
  folder: string
  /** The case counts only if a clean index, before or after the edit, has such a fact. */
  isAbout(fact: Fact): boolean
}

/** The case of an edit to these files. */
export function caseOfFiles(paths: Iterable<string>): Case {
  const files = new Set(Array.from(paths, (path) => path.normalize('NFC')))
  return { folder: '', isAbout: ({ from, to }) => files.has(from.file) || (to !== undefined && files.has(to.file)) }
}

export function titleOf({ edit, label, committed }: Step): string {
  return edit === 'history' ? label : `${label}, ${committed ? 'committed' : 'uncommitted'}`
}
