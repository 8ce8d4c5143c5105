import { realpathSync } from 'node:fs'
import { posix } from 'node:path'
import { isUnmeasured, messageOf, RecallError } from '../../model/errors.js'
import { run } from '../../system/process/run.js'

/** The files of one commit. Paths are from the top of the repository, with `/`. */
export interface Commit {
  /** As the user gave it. */
  name: string
  /** The top of the working tree. */
  top: string
  paths: string[]
  /** Where a path leads, with the commit's own links followed. */
  resolve(path: string): Promise<string>
  /** Undefined if there is no such file. */
  read(path: string): Promise<string | undefined>
  /** The JSON files that hold this text. */
  search(text: string): Promise<string[]>
  /** Why git would never commit a file at this path of the working tree. */
  whyUntracked(path: string): Promise<string | undefined>
}

const LINK = '120000'
const SUBMODULE = '160000'
const MOST_LINKS = 20

export async function openCommit(name: string, cwd: string): Promise<Commit> {
  const parsed = await run('git', ['rev-parse', '--show-toplevel', '--verify', '--end-of-options', `${name}^{commit}`], {
    cwd,
    env: { LC_ALL: 'C' },
  }).catch((error) => {
    // Fetching mends nothing where git is missing, or will not open the repository. Its own message has the remedy.
    if (isUnmeasured(error) || /safe\.directory|not a git repository/.test(messageOf(error)))
      throw new RecallError(`git cannot read the repository at ${cwd}: ${messageOf(error)}`)
    throw new RecallError(
      `${name} is not a commit here (${messageOf(error)}). Fetch it first; a CI checkout needs \`fetch-depth: 0\`.`,
    )
  })
  const [toplevel = '', id = ''] = parsed.stdout.trimEnd().split('\n')
  const top = realpathSync.native(toplevel)
  const git = async (...args: string[]) => (await run('git', args, { cwd: top })).stdout
  // These two exit with 1 to say no.
  const ask = async (...args: string[]) => (await run('git', args, { cwd: top, reject: false })).stdout

  const modes = new Map<string, string>()
  for (const entry of (await git('ls-tree', '-r', '-z', id)).split('\0').filter(Boolean)) {
    modes.set(entry.slice(entry.indexOf('\t') + 1), entry.slice(0, LINK.length))
  }
  const blob = (path: string) => git('cat-file', 'blob', `${id}:${path}`)
  const resolve = async (path: string, links = 0): Promise<string> => {
    const link = stepsTo(path).find((step) => modes.get(step) === LINK)
    if (link === undefined || links > MOST_LINKS) return path
    return resolve(posix.join(posix.dirname(link), await blob(link), path.slice(link.length)), links + 1)
  }
  return {
    name,
    top,
    paths: [...modes.keys()],
    resolve,
    async read(path) {
      const target = await resolve(path)
      return modes.has(target) ? blob(target) : undefined
    },
    async search(text) {
      const found = await ask('grep', '--no-color', '-l', '-z', '-F', '-e', text, id, '--', '*.json')
      return found.split('\0').flatMap((each) => (each ? each.slice(`${id}:`.length) : []))
    },
    async whyUntracked(path) {
      if (stepsTo(path)[0] === '..' || posix.isAbsolute(path)) return 'it lies outside this repository'
      if (stepsTo(path).some((step) => modes.get(step) === SUBMODULE)) return 'it lies in a submodule'
      return (await ask('check-ignore', '--', `./${path}`)) ? 'git ignores it' : undefined
    },
  }
}

/** Of a/b/c: a, a/b and a/b/c. */
export function stepsTo(path: string): string[] {
  const parts = path.split('/')
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'))
}
