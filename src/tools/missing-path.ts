import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { RecallError } from '../model/errors.js'

const EXTENSIONS = process.platform === 'win32' ? ['', '.exe', '.com', '.cmd', '.bat'] : ['']

/**
 * A program with a bare name may be someone else's that this machine lacks, which is only unmeasured. One that is given by
 * its path is the project's own, and a run must not pass because that was never built.
 */
export function refuseMissingPath(command: string, cwd: string): void {
  if (basename(command) === command || EXTENSIONS.some((extension) => existsSync(resolve(cwd, command) + extension))) return
  throw new RecallError(
    `There is no program at ${resolve(cwd, command)}. Correct the path, or build it first, as the population's \`build\` option does.`,
  )
}
