import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { z } from 'zod'
import { messageOf, RecallError, Unmeasured } from '../../../model/errors.js'
import { own } from '../../../model/order.js'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { readText } from '../../../system/files/text.js'
import { run } from '../../../system/process/run.js'
import type { Batch, ParserIdentity } from '../../contract.js'
import { helperFile, probe } from '../../toolchain.js'
import { anyPython } from '../python/find.js'
import type { ClangLanguage, ClangOptions } from './options.js'

// Before 16, libclang leaves out concepts and the owner of what an unnamed struct holds.
const install = 'install Clang 16 or later with libclang, and name it with `command` if it is not `clang`'

// Not libclang-cpp, which has no C interface.
const LIBRARY = /^libclang(-\d+)?\.(so[.\d]*|dylib|dll)$/

const databaseSchema = z
  .array(
    z
      .object({
        directory: z.string(),
        file: z.string(),
        command: z.string().optional(),
        arguments: z.array(z.string()).optional(),
      })
      .refine((entry) => entry.command ?? entry.arguments, 'expected `command` or `arguments`'),
  )
  .min(1, 'expected at least one command')

/** Drives the libclang that belongs to a `clang`. Results depend on headers, so the helper caches them itself. */
export async function loadClang(
  language: ClangLanguage,
  options: ClangOptions,
  context: RunContext,
): Promise<ParserIdentity & { batch: Batch }> {
  const database = options.compileCommands ? databaseFolder(resolve(context.root, options.compileCommands), context) : null
  const { command, version, stdout, output } = await probe(
    {
      commands: [options.command ?? 'clang'],
      // The version comes on stderr, and the folder on stdout.
      args: ['-v', '-print-resource-dir'],
      version: /clang version (\d+\.\d+\.\d+)/,
      range: '>=16',
      install,
    },
    context,
  )
  const resources = stdout.trim()
  const python = await anyPython(context)
  const settings = {
    library: libraryOf(command, resources),
    // From its folder, libclang finds the same system headers as the program does.
    driver: [join(/^InstalledDir: (.*)$/m.exec(output)?.[1] ?? '', 'clang'), '-resource-dir', resources],
    languages: language.extensions,
    language: language.language,
    kinds: language.kinds,
    flags: [...(language.flags ?? []), ...(options.flags ?? [])],
    database,
    sdk: process.platform === 'darwin' ? await macSdk(context) : null,
  }
  // A patched build of Clang may keep its version.
  const { size, mtimeMs } = statSync(settings.library)
  const isHeader = (path: string) => own(language.extensions, extname(path).slice(1))?.endsWith('-header')
  const together = (path: string) => (isHeader(path) ? dirname(path) : path)
  const args = [...python.flags, '-B', helperFile('clang/dump.py'), JSON.stringify(settings)]
  return {
    // Apple numbers its releases in its own way.
    name: /^Apple/m.test(output) ? 'apple-clang' : 'clang',
    version,
    tier: 'own',
    note: 'inactive #if branches are not read: what a tool lists there counts on neither side',
    cacheKey: JSON.stringify([settings, size, mtimeMs]),
    batch: { command: python.command, args, bytesPerProcess: 8 * 1024, cachesItself: true, together },
  }
}

// Without Apple's tools there is none, and a file that needs it is rejected for its missing header.
async function macSdk({ root, signal }: RunContext): Promise<string | null> {
  try {
    return (await run('xcrun', ['--show-sdk-path'], { cwd: root, signal })).stdout.trim()
  } catch {
    signal.throwIfAborted()
    return null
  }
}

// The resource folder is lib/clang/<version>. The library is in lib, or on Windows in bin.
function libraryOf(command: string, resources: string): string {
  const folders = [resolve(resources, '../..'), resolve(resources, '../../../bin'), resolve(resources, '../../../lib64')]
  const paths = folders.filter(existsSync).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => LIBRARY.test(name))
      .map((name) => join(folder, name)),
  )
  const library = paths.find(existsSync)
  if (!library) throw new Unmeasured(`${command} has no libclang in ${folders[0]}: ${install}`)
  return library
}

// Clang takes a database that it cannot read for an empty one, and every file would then lack its flags.
function databaseFolder(path: string, context: RunContext): string {
  context.watch(path)
  let entries: unknown
  try {
    entries = JSON.parse(readText(path).replace(/^\uFEFF/, ''))
  } catch (error) {
    throw new RecallError(
      `Cannot read ${path}: ${messageOf(error)}. Have the build write it, as cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON does.`,
    )
  }
  validate(databaseSchema, entries, path)
  return dirname(path)
}
