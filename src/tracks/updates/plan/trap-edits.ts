import { groupBy } from '../../../model/order.js'
import type { Trap } from '../traps/trap.js'
import { edited, treeOf } from '../tree.js'
import type { Case, Step } from './step.js'

/**
 * Each trap is sprung uncommitted, and then, from the start, committed. Both passes go through the same trees.
 * The languages of one edit share an update, as they share no folder and no name.
 */
export function trapSteps(root: string, traps: readonly Trap[]): Step[] {
  // A tool may index everything again when a project's configuration changes, which would hide a fault beside it.
  const groups = [...groupBy(traps, ({ edit, folder }) => (edit === 'alias' ? folder : edit)).values()]
  let tree = treeOf(root)
  const steps = groups.map(([first, ...others], index) => {
    const from = tree
    const changes = [first, ...others].flatMap(({ after }) => Object.entries(after))
    tree = edited(from, new Map(changes.map(([path, text]) => [path, Buffer.from(text)])))
    const cases: Step['cases'] = [caseOf(first), ...others.map(caseOf)]
    return { edit: first.edit, label: `the ${first.edit} edit`, from, to: tree, startsClean: index === 0, cases }
  })
  return [false, true].flatMap((committed) => steps.map((step) => ({ ...step, committed })))
}

function caseOf({ folder, caller, callee }: Trap): Case {
  return {
    folder: `${folder}/`,
    isAbout: ({ list, from, to }) => list === 'calls' && from.file === caller && to?.name?.includes(callee) === true,
  }
}
