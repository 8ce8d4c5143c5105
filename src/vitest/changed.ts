// `--changed` and `related` choose test files before anything runs, and a suite's inputs are known only once it has run.
// So such runs note the inputs in the cache, and a recall file that has no complete note is always chosen.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import picomatch from 'picomatch'
import type { TestModule, TestProject } from 'vitest/node'
import { readCached, writeCached } from '../system/cache/store.js'
import { digest, sha256OfFile } from '../system/files/hash.js'
import { shownPath } from '../system/paths.js'
import { inputsOf, isAmongInputs } from './inputs.js'
import type { Settings } from './settings.js'

interface Note {
  paths: string[]
  /** Of the files among them. Once one has changed, it may name other inputs. */
  fingerprint: string
  isComplete: boolean
}

/** Adds to Vitest's changed files each recall file that one of them is an input of. */
export async function pickChanged(project: TestProject, settings: Settings): Promise<void> {
  const { config, vcs } = project.vitest
  const widened = async (changed: string[]) => [...changed, ...(await affectedBy(changed, project, settings))]
  if (config.related) {
    const more = await affectedBy(config.related, project, settings)
    config.related.push(...more)
  } else if (vcs) {
    const findChangedFiles = vcs.findChangedFiles.bind(vcs)
    vcs.findChangedFiles = async (options) => widened(await findChangedFiles(options))
  } else {
    // Vitest 4.1.0 does not say which files changed, so everything runs.
    config.changed = false
  }
}

export function noteInputs(module: TestModule, settings: Settings): void {
  const inputs = inputsOf(module, settings)
  if (!inputs) return
  const given = [module.moduleId, ...inputs.paths]
  // Git names a file by its real path, though the project may reach it through a link.
  const paths = [...new Set([...given, ...given.filter((path) => existsSync(path)).map((path) => realpathSync(path))])]
  const note: Note = { paths, fingerprint: fingerprintOf(paths), isComplete: inputs.isComplete }
  writeCached(notePath(module.moduleId, settings), note)
}

async function affectedBy(changed: readonly string[], project: TestProject, settings: Settings): Promise<string[]> {
  if (changed.length === 0) return []
  const globs = settings.include.map((glob) => glob.replace(/^\.\//, ''))
  const isRecallFile = picomatch(globs, { dot: true })
  const { testFiles } = await project.globTestFiles()
  return testFiles.filter((file) => {
    const note = readCached<Note>(notePath(file, settings))
    if (!note) return isRecallFile(shownPath(project.config.dir ?? project.config.root, file))
    if (!note.isComplete || note.fingerprint !== fingerprintOf(note.paths)) return true
    return changed.some((path) => isAmongInputs(path, note.paths, settings))
  })
}

function notePath(testFile: string, { cacheDir, floors, profile }: Settings): string {
  return join(cacheDir, 'inputs', digest([testFile, floors, profile], 24))
}

function fingerprintOf(paths: readonly string[]): string {
  return digest(paths.map((path) => (statSync(path, { throwIfNoEntry: false })?.isFile() ? sha256OfFile(path) : '')))
}
