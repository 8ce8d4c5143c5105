import { child, type Name, type Node, nameAt } from './tree.js'

/** One thing that a `use` brings in. */
export interface UseLeaf {
  /** All its segments. With `*` or `self`, the last is the module. */
  path: Name[]
  isGlob: boolean
  isPublic: boolean
  /** The `b` of `a as b`. */
  alias: string | undefined
}

export function readUse(file: string, use: Node): UseLeaf[] {
  const isPublic = child(use, 'VISIBILITY') !== undefined
  const segmentsOf = (path: Node | undefined): Name[] => {
    const name = nameAt(file, child(child(path, 'PATH_SEGMENT'), 'NAME_REF')?.children[0])
    return name ? [...segmentsOf(child(path, 'PATH')), name] : []
  }
  const leavesOf = (tree: Node, above: Name[]): UseLeaf[] => {
    if (tree.kind !== 'USE_TREE') return []
    const path = [...above, ...segmentsOf(child(tree, 'PATH'))].filter(({ text }, at) => at === 0 || text !== 'self')
    const list = child(tree, 'USE_TREE_LIST')
    if (list) return list.children.flatMap((each) => leavesOf(each, path))
    const alias = nameAt(file, child(child(tree, 'RENAME'), 'NAME')?.children[0])?.text
    return [{ path, isGlob: child(tree, 'STAR') !== undefined, isPublic, alias }]
  }
  return use.children.flatMap((tree) => leavesOf(tree, []))
}
