import { join } from 'node:path'
import glob from 'fast-glob'
import picomatch from 'picomatch'
import { ignoredByGit, repositoryOf } from '../system/git.js'
import { isInside, shownPath } from '../system/paths.js'

/** What git ignores inside one source. Such files differ from one machine to the next. */
export interface Ignored {
  /** Absolute. A folder stands for all that it holds. */
  paths: Set<string>
  warnings: string[]
  /** Adds what is ignored in a submodule or clone, which the repository around it does not say. */
  enter(repository: string): void
}

/** An ignored folder that is the source itself, or in which one of `include` starts, is wanted whole. */
export function ignoredIn(root: string, include: readonly string[]): Ignored {
  const patterns = glob.generateTasks([...include]).flatMap(({ positive }) => positive)
  const wanted = [root, ...patterns.map((pattern) => join(root, picomatch.scan(pattern, { unescape: true }).base))]
  const entered = new Set<string>()
  const ignored: Ignored = {
    paths: new Set(),
    warnings: [],
    enter(folder) {
      if (entered.has(folder)) return
      entered.add(folder)
      const listed = ignoredByGit(folder)
      if ('refusal' in listed) {
        const where = folder === root ? 'the source' : shownPath(root, folder)
        ignored.warnings.push(
          `Files that git ignores in ${where} are not left out, since git could not list them: ${listed.refusal}`,
        )
        return
      }
      for (const path of listed.paths) {
        if (!wanted.some((start) => isInside(path, start))) ignored.paths.add(path)
      }
    },
  }
  if (repositoryOf(root)) ignored.enter(root)
  return ignored
}
