import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { z } from 'zod'
import { diskPath } from '../../corpus/load.js'
import type { CompileCommand, Reference } from '../../references/contract.js'
import { isInside } from '../../system/paths.js'
import type { Workspace } from '../per-repo/repo.js'
import type { ServerOptions } from './options.js'

const givenSchema = z.looseObject({ fallbackFlags: z.array(z.string()).optional() }).default({})

/** With other flags than the reference's, clangd would read other code. Other servers pass over the option. */
export async function withCompileCommands(
  options: ServerOptions,
  reference: Reference,
  { source, repo: { root }, context }: Workspace,
): Promise<ServerOptions> {
  const given = givenSchema.safeParse(options.initializationOptions).data
  const commands = given && (await reference.commands?.(source, context))
  if (!commands) return options
  const changes = source.files.flatMap((file) => {
    const command = commands.get(file.path)
    if (!command) return []
    const path = join(root, diskPath(source, file))
    const flags = command.flags.map((flag) => `${flag}${sep}`.replace(`${source.root}${sep}`, () => `${root}${sep}`).slice(0, -1))
    const above = command.after.flatMap((includer) => codeAbove(includer, root))
    const compilationCommand = ['clang', ...flags, ...(given.fallbackFlags ?? []), ...above, path]
    return [[path, { workingDirectory: root, compilationCommand }]]
  })
  return { ...options, initializationOptions: { compilationDatabaseChanges: Object.fromEntries(changes), ...given } }
}

/** The flags that put a file's first lines before a header. They are written beside it, so that their includes are found. */
function codeAbove({ path, offset }: CompileCommand['after'][number], root: string): string[] {
  const includer = join(root, path)
  if (!isInside(root, includer) || !existsSync(includer)) return []
  const [text, part] = [readFileSync(includer), `${includer}.${offset}.inc`]
  if (!existsSync(part)) writeFileSync(part, text.subarray(0, text.lastIndexOf('\n', offset) + 1), { flag: 'wx' })
  return ['-include', part]
}
