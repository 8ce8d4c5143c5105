import { constants, copyFileSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { codeOf, messageOf, RecallError } from '../model/errors.js'
import { type RunContext, yieldToEventLoop } from '../system/context.js'
import { type TreeEntry, walkTree } from '../system/files/tree.js'
import { isInside } from '../system/paths.js'
import { type TemporaryFolder, temporaryFolder } from '../system/process/cleanup.js'
import { pathWith } from '../system/process/search-paths.js'

export interface Scratch {
  root: string
  /** A scratch HOME, and a PATH that has the project's own programs. */
  env: Record<string, string>
  /** Puts a fresh copy at the same path. */
  reset(): Promise<void>
  remove(): void
}

export interface ScratchOptions {
  /** Its programs are found first. */
  binFolder?: string | undefined
  /** A folder that is left out takes all that it holds with it. */
  leaveOut?: ((item: TreeEntry) => boolean) | undefined
  /** The copy's path in its temporary folder. */
  place?: string | undefined
}

/** Copies a source, so that a tool may write there. Links that leave the source are left out. */
export async function scratchCopy(
  source: { name: string; root: string },
  context: RunContext,
  { binFolder, leaveOut, place = 'repo' }: ScratchOptions = {},
): Promise<Scratch> {
  const refusal = (error: unknown) =>
    new RecallError(`Cannot make a scratch copy of ${source.name}: ${messageOf(error)}. Set TMPDIR to a folder with room for it.`)
  let folder: TemporaryFolder
  try {
    folder = temporaryFolder()
  } catch (error) {
    throw refusal(error)
  }
  const root = join(folder.path, place)
  const home = join(folder.path, 'home')
  const reset = async () => {
    context.progress(`copying ${source.name}`)
    for (const each of [root, home]) {
      mkdirSync(each, { recursive: true })
      // The folder itself stays: on Windows, a process that the tool left running there holds it.
      for (const name of readdirSync(each)) rmSync(join(each, name), { recursive: true, force: true, maxRetries: 3 })
    }
    const ours = [context.cacheDir, folder.path, dirname(folder.path)]
    const isLeftOut = (item: TreeEntry) => item.entry.name === '.git' || ours.includes(item.absolutePath) || !!leaveOut?.(item)
    for (const item of walkTree(source.root, isLeftOut)) {
      await yieldToEventLoop(context.signal)
      copyEntry(item, source.root, root)
    }
  }
  await reset().catch((error) => {
    folder.remove()
    context.signal.throwIfAborted()
    throw refusal(error)
  })
  return { root, env: scratchEnvironment(home, context.root, binFolder), reset, remove: folder.remove }
}

function copyEntry({ path, absolutePath, entry }: TreeEntry, from: string, to: string): void {
  const copy = join(to, path)
  try {
    if (entry.isDirectory()) mkdirSync(copy)
    else if (entry.isFile()) copyFileSync(absolutePath, copy, constants.COPYFILE_FICLONE)
    else if (entry.isSymbolicLink()) {
      const target = realpathSync.native(absolutePath)
      if (!isInside(from, target)) return
      // Pointed at the copy: an absolute link would let the tool write to the corpus.
      // Without privileges, Windows makes a junction but no link to a file. Other systems ignore the type.
      const link = relative(dirname(absolutePath), target) || '.'
      if (statSync(target).isDirectory()) symlinkSync(link, copy, 'junction')
      else if (process.platform === 'win32') copyFileSync(target, copy)
      else symlinkSync(link, copy)
    }
  } catch (error) {
    // What cannot be read in the corpus is missing from the copy too.
    if (!['ENOENT', 'EACCES', 'ELOOP'].includes(codeOf(error) ?? '')) throw error
  }
}

/** Programs in `binFolder` are found first: in a release, the project's own copy of the tool must not answer for an arm. */
export function scratchEnvironment(home: string, projectRoot: string, binFolder?: string): Record<string, string> {
  return {
    HOME: home,
    USERPROFILE: home,
    ...(process.platform === 'win32' && {
      APPDATA: join(home, 'AppData', 'Roaming'),
      LOCALAPPDATA: join(home, 'AppData', 'Local'),
    }),
    // rustup's `cargo` and `rust-analyzer` find their toolchains here. A corpus must not make them install another.
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    RUSTUP_AUTO_INSTALL: '0',
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    XDG_DATA_HOME: join(home, '.local', 'share'),
    XDG_STATE_HOME: join(home, '.local', 'state'),
    ...pathWith([binFolder, join(projectRoot, 'node_modules', '.bin')]),
  }
}
