import { existsSync, realpathSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { writeFiles } from '../../system/files/write.js'
import { shownPath } from '../../system/paths.js'
import { run } from '../../system/process/run.js'
import { type Folders, hashesFile, ledgerFile } from './store.js'
import { noteOn, notePath } from './unfinished.js'

/** What is to change in one suite's files. */
export interface SuiteFiles {
  folders: Folders
  suite: string
  files: [path: string, text: string][]
}

/** Writes the files of several suites. If it is cut short, `readStored` refuses a suite that has only some of its own. */
export function writeSuites(suites: readonly SuiteFiles[], scratch: string): void {
  const noteOf = ({ folders, suite }: SuiteFiles) => notePath(join(folders.floors, `${suite}.json`))
  const notes = suites.filter(({ files }) => files.length > 1).map((each): [string, string] => [noteOf(each), noteOn(each.files)])
  writeFiles([...notes, ...suites.flatMap(({ files }) => files)], scratch)
  for (const each of suites) rmSync(noteOf(each), { force: true })
}

/** A warning if git ignores a file of these suites, so that CI would never have it. */
export async function ignoredFloorsWarnings({ root, floors }: Folders, suites: readonly string[]): Promise<string[]> {
  const names = suites
    .map((suite) => `${suite}.json`)
    .flatMap((name) => [name, ledgerFile(name), hashesFile(name)])
    .filter((name) => existsSync(join(floors, name)))
  if (names.length === 0) return []
  const options = { cwd: realpathSync(floors), input: names.map((name) => `./${name}\0`).join(''), reject: false }
  // Without git, or outside a repository, nothing is ignored.
  const { stdout } = await run('git', ['check-ignore', '--stdin', '-z'], options).catch(() => ({ stdout: '' }))
  const [first, ...others] = stdout.split('\0').filter(Boolean)
  if (first === undefined) return []
  const shown = shownPath(root, join(floors, basename(first)))
  return [
    `git ignores ${shown}${others.length > 0 ? ` and ${others.length} more beside it` : ''}, so CI will not have the floors. Remove the rule that \`git check-ignore -v ${shown}\` names, and commit them.`,
  ]
}
