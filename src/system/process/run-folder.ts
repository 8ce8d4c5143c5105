// All that a run keeps in the system's temporary folder lies in one folder, which Vitest's main process removes: a worker
// may be a thread, which hears no Ctrl-C, or be killed. Its name says whose it is, for the run that comes after a kill.
import { chmodSync, lstatSync, mkdirSync, readdirSync, readlinkSync, renameSync, rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { hostname, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { codeOf } from '../../model/errors.js'
import { digest } from '../files/hash.js'
import { walkTree } from '../files/tree.js'

const STAMPED = /^recall-([0-9a-f]{6})-(\d+)-\w{6}$/
const DISCARDED = 'discarded-'
const DAY_MS = 24 * 60 * 60 * 1000

let joined: string | undefined

/** A path in the system's temporary folder that names this process. Six random characters must follow. */
export function stampedPath(): string {
  return join(tmpdir(), `recall-${machine()}-${process.pid}-`)
}

/** From now on, this worker's temporary folders belong to that run. */
export function joinRun(folder: string | undefined): void {
  joined = folder
}

/** Made on first use, for this user alone. Undefined outside a run. */
export function runFolder(): string | undefined {
  if (joined) mkdirSync(joined, { recursive: true, mode: 0o700 })
  return joined
}

/** Where a run notes the builds that it has made. A rerun starts by removing it. */
export function buildsIn(folder: string): string {
  return join(folder, 'builds')
}

/** Removing a copy of a corpus can take as long as the tool did. So in a run a worker only renames it, for `removeDiscarded`. */
export function discard(folder: string): void {
  try {
    if (joined) renameSync(folder, join(joined, DISCARDED + basename(folder)))
    else removeFolder(folder)
  } catch {
    removeFolder(folder)
  }
}

/** Starts to remove what the workers have discarded, each once. What resists goes with the run's folder. */
export function removeDiscarded(folder: string, tried: Set<string>): void {
  for (const name of namesIn(folder).filter((each) => each.startsWith(DISCARDED) && !tried.has(each))) {
    tried.add(name)
    rm(join(folder, name), { recursive: true, force: true }).catch(() => {})
  }
}

/** Removes the folders of processes that were killed. Where their fate cannot be known, it waits for a day without use. */
export function sweepAbandoned(): void {
  for (const name of namesIn(tmpdir())) {
    const [, owner, pid] = STAMPED.exec(name) ?? []
    const path = join(tmpdir(), name)
    const stats = owner && lstatSync(path, { throwIfNoEntry: false })
    if (!stats || stats.uid !== (process.getuid?.() ?? stats.uid)) continue
    if ((owner === machine() && !isAlive(Number(pid))) || Date.now() - stats.mtimeMs > DAY_MS) removeFolder(path)
  }
}

/** Removes all that it can. Windows keeps a folder in which a process still runs, and Go writes folders that are read-only. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true })
  } catch {
    ignoringErrors(() => {
      for (const { entry, absolutePath } of walkTree(folder))
        ignoringErrors(() => (entry.isDirectory() ? chmodSync(absolutePath, 0o700) : rmSync(absolutePath)))
    })
    ignoringErrors(() => rmSync(folder, { recursive: true, force: true, maxRetries: 2 }))
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** Where a process id has its meaning. Containers may share a temporary folder and a host name, and not see each other. */
function machine(): string {
  return digest([hostname(), ignoringErrors(() => readlinkSync('/proc/self/ns/pid'))], 6)
}

function namesIn(folder: string): string[] {
  return ignoringErrors(() => readdirSync(folder)) ?? []
}

function ignoringErrors<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
