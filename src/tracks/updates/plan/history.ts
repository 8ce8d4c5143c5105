import type { Commit } from '../../../corpus/history.js'
import { edited, treeOf } from '../tree.js'
import { caseOfFiles, type Step } from './step.js'

/** From the oldest of the commits, which come newest first, to the source as it is pinned. */
export function historySteps(root: string, commits: readonly Commit[]): Step[] {
  let tree = treeOf(root)
  const steps = commits.map(({ hash, before }, index): Step => {
    const to = tree
    tree = edited(to, before)
    const startsClean = index === commits.length - 1
    const label = `commit ${hash.slice(0, 8)}`
    return { edit: 'history', label, from: tree, to, committed: true, startsClean, cases: [caseOfFiles(before.keys())] }
  })
  return steps.reverse()
}
