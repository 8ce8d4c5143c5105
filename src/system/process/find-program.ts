import { readFileSync } from 'node:fs'
import { basename, delimiter, resolve } from 'node:path'
import which from 'which'

type Environment = Record<string, string | undefined>

const isWindows = process.platform === 'win32'

/** What the system searches where there is no PATH. */
const DEFAULT_PATH = isWindows ? '' : '/usr/bin:/bin'

/**
 * The absolute path of a program on PATH. The folder in which it will run is never searched, since that may be a corpus:
 * Windows would look there first, and any system would for a relative entry of PATH.
 */
export function findOnPath(name: string, env: Environment = process.env): string | undefined {
  for (const folder of (variable(env, 'PATH') ?? DEFAULT_PATH).split(delimiter).filter(Boolean)) {
    // One folder at a time: given a bare name, `which` adds the working folder as Windows does.
    const found = executableAt(resolve(folder.replace(/^"(.*)"$/, '$1'), name), env)
    if (found) return found
  }
  return undefined
}

/** The words that start a command without any further search, or undefined if there is no such program. */
export function locateProgram(command: string, cwd: string, env: Environment): [string, ...string[]] | undefined {
  const isBare = basename(command) === command
  if (!isWindows) {
    const path = isBare ? findOnPath(command, env) : command
    return path === undefined ? undefined : [path]
  }
  const path = isBare ? findOnPath(command, env) : (executableAt(resolve(cwd, command), env) ?? resolve(cwd, command))
  if (path === undefined) return undefined
  if (/\.(exe|com|cmd|bat)$/i.test(path)) return executableAt(path, env) ? [path] : undefined
  return withInterpreter(path, env)
}

/** Windows does not read a script's `#!` line. */
function withInterpreter(script: string, env: Environment): [string, ...string[]] | undefined {
  let text: string
  try {
    text = readFileSync(script, 'utf8')
  } catch {
    return undefined
  }
  const [name, ...options] = /^#! *(?:\S*\/env +(?:-S +)?)?(.+)/.exec(text)?.[1]?.trim().split(/\s+/) ?? []
  if (name === undefined) return [script]
  const interpreter = findOnPath(basename(name), env)
  return interpreter === undefined ? undefined : [interpreter, ...options, script]
}

function executableAt(path: string, env: Environment): string | undefined {
  return which.sync(path, { nothrow: true, pathExt: variable(env, 'PATHEXT') }) ?? undefined
}

function variable(env: Environment, name: string): string | undefined {
  return isWindows ? Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] : env[name]
}
