import { existsSync, realpathSync } from 'node:fs'
import { join, posix, relative } from 'node:path'
import { isRecallError, RecallError } from '../../model/errors.js'
import type { Stored } from '../../model/stored.js'
import { shownPath, toPosix } from '../../system/paths.js'
import { type Commit, stepsTo } from './commit.js'
import { parseFloors } from './parse.js'
import { type Folders, flooredSuites, hashesFile, ledgerFile, parseStored } from './store.js'

export interface BaseFloors {
  /** By suite. */
  suites: Map<string, Stored>
  /** Set where the commit has them in another folder than the present one. */
  movedFrom?: string
}

const CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((type) => `${tool}.config.${type}`),
)

/** The floors that a project had in a commit, wherever they were. `all` are those of each project of this config. */
export async function baseFloors(commit: Commit, folders: Folders, all: readonly Folders[]): Promise<BaseFloors> {
  const [written, real] = placesOf(commit, folders)
  for (const folder of [await commit.resolve(written), real]) {
    if (floorsFilesIn(commit, folder).length > 0) return { suites: await readFolder(commit, folder) }
  }
  const untracked = await commit.whyUntracked(posix.join(real, `${flooredSuites(folders)[0] ?? 'suite'}.json`))
  if (untracked) {
    const shown = shownPath(folders.root, folders.floors)
    throw new RecallError(
      `No commit has the floors in ${shown}, since ${untracked}. Keep them in the repository, and commit them.`,
    )
  }
  const inUse = all.flatMap((each) => placesOf(commit, each))
  const orphans = (await floorsFolders(commit)).filter(
    (folder) => !inUse.includes(folder) && !isOfOtherProject(commit, folder, folders),
  )
  const movedFrom = likeliest(commit, orphans, folders)
  return movedFrom === undefined ? { suites: new Map() } : { suites: await readFolder(commit, movedFrom), movedFrom }
}

/** The floors folder as the config spells it, and with its links followed. */
function placesOf(commit: Commit, { root, floors }: Folders): [written: string, real: string] {
  const written = join(realpathSync.native(root), relative(root, floors))
  return [fromTop(commit, written), fromTop(commit, existsSync(written) ? realpathSync.native(written) : written)]
}

function fromTop({ top }: Commit, path: string): string {
  return toPosix(relative(top, path)) || '.'
}

function floorsFilesIn({ paths }: Commit, folder: string): string[] {
  return paths.filter((path) => posix.dirname(path) === folder && /^[^.].*\.json$/.test(posix.basename(path)))
}

function suiteOf(path: string): string {
  return posix.basename(path, '.json').normalize('NFC')
}

async function readFolder(commit: Commit, folder: string): Promise<Map<string, Stored>> {
  const suites = new Map<string, Stored>()
  for (const path of floorsFilesIn(commit, folder)) {
    const texts = await Promise.all([path, ledgerFile(path), hashesFile(path)].map(commit.read))
    if (texts[0] === undefined)
      throw new RecallError(
        `In ${commit.name}, ${path} is a link that leads to no file of the repository. Commit the file itself.`,
      )
    suites.set(suiteOf(path), parseStored(`${commit.name}:${path}`, ...texts))
  }
  return suites
}

async function floorsFolders(commit: Commit): Promise<string[]> {
  const folders = new Set<string>()
  for (const path of await commit.search('"populations"')) {
    if (!folders.has(posix.dirname(path)) && isFloors(await commit.read(path))) folders.add(posix.dirname(path))
  }
  return [...folders]
}

function isFloors(text = ''): boolean {
  try {
    return parseFloors(text, '').floors.sets.length > 0
  } catch (error) {
    if (isRecallError(error)) return false
    throw error
  }
}

/** The folder still holds floors, and the nearest config above it is not this project's. */
function isOfOtherProject(commit: Commit, folder: string, { root }: Folders): boolean {
  if (!floorsFilesIn(commit, folder).some((path) => existsSync(join(commit.top, path)))) return false
  const owner = ['.', ...stepsTo(folder)].findLast((step) => CONFIGS.some((config) => existsSync(join(commit.top, step, config))))
  return owner !== undefined && owner !== fromTop(commit, realpathSync.native(root))
}

/** The folder that has most of the present suites. */
function likeliest(commit: Commit, candidates: readonly string[], folders: Folders): string | undefined {
  const suites = flooredSuites(folders)
  const shared = (folder: string) => floorsFilesIn(commit, folder).filter((path) => suites.includes(suiteOf(path))).length
  const most = Math.max(...candidates.map(shared))
  const best = candidates.filter((folder) => shared(folder) === most)
  if (best.length <= 1) return best[0]
  throw new RecallError(
    `${commit.name} has no floors where this project keeps them, but it has some in ${best.join(' and ')}, and either may be this project's. Move one folder of floors at a time.`,
  )
}
