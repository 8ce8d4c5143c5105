import { type Difference, differences } from '../facts/compare.js'
import type { Index } from '../facts/read.js'
import { buildCopy, type Copy, type Job } from './copy.js'
import type { Step } from './plan/step.js'
import type { Tree } from './tree.js'

/** Clean builds are the cost, so each serves twice: as what an update is compared with, and as a copy to go on in. */
export interface CleanBuilds {
  /** It builds a tree only the first time. `when` names the build in errors. */
  indexOf(tree: Tree, when: string): Promise<Index>
  /** The facts in which a second clean build of the tree differs. */
  unstableIn(tree: Tree, when: string): Promise<Difference[]>
  /** The same, with no new build: none for a tree that was built only once. */
  knownUnstableIn(tree: Tree): Difference[]
  /** A copy that no edit has touched. It is still ours, and stays open until the next `keepFor`. */
  peek(tree: Tree, when: string): Promise<Copy>
  /** The same, for the caller to edit and to close. */
  take(tree: Tree, when: string): Promise<Copy>
  /** Closes and forgets what these steps will not need. */
  keepFor(steps: readonly Step[]): void
}

export function cleanBuilds(job: Job): CleanBuilds {
  const indexes = new Map<string, Index>()
  const unstable = new Map<string, Difference[]>()
  let spares: { id: string; copy: Copy }[] = []

  const build = async (tree: Tree, when: string, other = false) => {
    const copy = await buildCopy(job, tree, when, other)
    spares.push({ id: tree.id, copy })
    if (!indexes.has(tree.id)) indexes.set(tree.id, copy.built)
    return copy
  }
  const indexOf = async (tree: Tree, when: string) => indexes.get(tree.id) ?? (await build(tree, when)).built
  const peek = async (tree: Tree, when: string) => spares.find(({ id }) => id === tree.id)?.copy ?? build(tree, when)

  return {
    indexOf,
    peek,
    knownUnstableIn: ({ id }) => unstable.get(id) ?? [],
    async unstableIn(tree, when) {
      const found = unstable.get(tree.id) ?? differences(await indexOf(tree, when), (await build(tree, when, true)).built)
      unstable.set(tree.id, found)
      return found
    },
    async take(tree, when) {
      const taken = await peek(tree, when)
      spares = spares.filter(({ copy }) => copy !== taken)
      return taken
    },
    keepFor(steps) {
      const starts = new Set(steps.filter(({ startsClean }, index) => startsClean || index === 0).map(({ from }) => from.id))
      for (const { id, copy } of spares) if (!starts.has(id)) copy.close()
      spares = spares.filter(({ id }) => starts.has(id))
      const visited = new Set(steps.flatMap(({ from, to }) => [from.id, to.id]))
      for (const id of indexes.keys()) if (!visited.has(id)) indexes.delete(id)
    },
  }
}
