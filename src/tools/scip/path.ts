import type { ScipDocument } from '../../references/scip/document.js'
import type { ScipIndex } from '../../references/scip/read.js'
import { corpusPath } from '../tool-path.js'

/** A document's path as the corpus spells it. Paths should be relative and canonical, and some indexers' are neither. */
export function documentPath({ projectRoot }: ScipIndex, { path }: ScipDocument): string {
  return corpusPath(path, folderOf(projectRoot))
}

// By hand, since the URL may be malformed or come from another kind of system.
function folderOf(url: string): string {
  const path = url.replace(/^file:\/*(?=[a-z]:)|^file:\/\//i, '')
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}
