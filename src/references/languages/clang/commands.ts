import { join } from 'node:path'
import type { LoadedSource } from '../../../corpus/load.js'
import type { RunContext } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { runBatch } from '../../batch.js'
import { adaptersVersion } from '../../catalog.js'
import type { CompileCommand } from '../../contract.js'
import { loadClang } from './load.js'
import type { ClangLanguage, ClangOptions } from './options.js'

/** How Clang comes to parse each file by itself. A file that it rejects has no command. */
export async function clangCommands(
  language: ClangLanguage,
  options: ClangOptions,
  source: LoadedSource,
  context: RunContext,
): Promise<Map<string, CompileCommand>> {
  const { version, cacheKey, batch } = await loadClang(language, options, context)
  const prefix = join(context.cacheDir, 'parsed', digest([adaptersVersion(), version, cacheKey, source.name, 'commands'], 24))
  const env = { RECALL_SOURCE_ROOT: source.root, RECALL_CACHE_PREFIX: prefix }
  const commands = new Map<string, CompileCommand>()
  const asking = { ...batch, args: [...batch.args, '--commands'], env, together: (path: string) => path }
  await runBatch(asking, [...source.files], context, ({ path }, answer) => {
    const command = answer as CompileCommand | { error: string }
    if (!('error' in command)) commands.set(path, command)
    context.progress(`Clang has found the flags of ${commands.size} of ${source.files.length} files of ${source.name}`)
  })
  return commands
}
