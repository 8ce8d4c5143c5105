import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, delimiter, join, resolve } from 'node:path'
import { readCached, writeCached } from '../../../system/cache/store.js'
import type { RunContext } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { probe } from '../../toolchain.js'

// Isolated and without site packages, so that no module of the corpus or the project is imported.
const flags = ['-I', '-S']

/** A CPython to run a helper with, and the flags to run it under. */
export async function findPython(
  named: string | undefined,
  context: RunContext,
): Promise<{ command: string; flags: string[]; version: string }> {
  const identity = identityOf(named ?? 'python3', context.root)
  const cacheFile = identity && join(context.cacheDir, 'programs', digest(['python', identity.stamp]))
  const known = cacheFile && readCached<{ command: string; version: string }>(cacheFile)
  if (known) return { ...known, flags }
  const script = 'import sys; print(sys.implementation.name, sys.version.split()[0]); print(sys.executable)'
  const { command, version, output } = await probe(
    {
      commands: named ? [named] : ['python3', 'python'],
      args: [...flags, '-X', 'utf8', '-c', script],
      version: /^cpython (\S+)/,
      range: '>=3.9',
      install: 'install CPython 3.9 or later',
    },
    context,
  )
  // The program itself starts far sooner than a version manager's shim.
  const found = { command: output.split(/\r?\n/)[1] || command, version }
  // A shim may choose another interpreter tomorrow. One that is the interpreter changes only with its file.
  if (cacheFile && identityOf(found.command, context.root)?.file === identity.file) writeCached(cacheFile, found)
  return { ...found, flags }
}

/** For a helper whose results no version of Python changes. What a shim chose once will do until that file changes. */
export async function anyPython(context: RunContext): Promise<{ command: string; flags: string[] }> {
  const cacheFile = join(context.cacheDir, 'programs', digest(['any python', process.env.PATH]))
  const stampOf = (command: string) => digest([identityOf(command, context.root)?.stamp])
  const known = readCached<{ command: string; stamp: string }>(cacheFile)
  if (known && known.stamp === stampOf(known.command)) return { command: known.command, flags }
  const { command } = await findPython(undefined, context)
  writeCached(cacheFile, { command, stamp: stampOf(command) })
  return { command, flags }
}

function identityOf(command: string, root: string): { file: string; stamp: unknown[] } | undefined {
  const folders = basename(command) === command ? (process.env.PATH ?? '').split(delimiter) : ['']
  const path = folders.map((folder) => resolve(root, folder, command)).find((each) => existsSync(each))
  if (!path) return undefined
  const { ino, size, mtimeMs, ctimeMs } = statSync(path)
  const file = realpathSync(path)
  return { file, stamp: [path, file, ino, size, mtimeMs, ctimeMs] }
}
