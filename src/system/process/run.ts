import { existsSync } from 'node:fs'
import type { Socket } from 'node:net'
import { PassThrough, Readable, type Writable } from 'node:stream'
import { isMainThread } from 'node:worker_threads'
import { onExit } from 'signal-exit'
import { Unmeasured } from '../../model/errors.js'
import { LIMITS, mebibytes } from '../limits.js'
import { packageFile } from '../paths.js'
import { timeLimit } from './debugger.js'
import { locateProgram } from './find-program.js'
import { killTree } from './windows.js'

export interface StartOptions {
  cwd?: string
  /** Added to this process's environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>
  signal?: AbortSignal
}

export interface Exit {
  /** Undefined when it was killed or never started. */
  exitCode: number | undefined
  /** The program does not exist. */
  missing: boolean
  /** How it ended, to follow the command's name: "exited with code 2". */
  ending: string
  /** The end of what it wrote there. */
  stderr: string
}

export interface Child {
  stdin: Writable
  stdout: Readable
  /** Never rejects. */
  exit: Promise<Exit>
  /** Ends it, and whatever it started. */
  kill(): void
}

export interface RunOptions extends StartOptions {
  input?: string
  /** In milliseconds. */
  timeout?: number
  /** With `false`, a non-zero exit code is returned instead of thrown. */
  reject?: boolean
}

export interface Output {
  stdout: string
  stderr: string
  exitCode: number
}

/** We ended a program that ran for too long or printed too much. */
export class OverLimit extends Error {
  override name = 'OverLimit'
}

const STDERR_KEPT = 64 * 1024

// A process group lets us end grandchildren too. It also hides them from Ctrl-C, so we must pass that on.
const useGroups = process.platform !== 'win32'
let hasReaper = false

/** The process groups now running, for whoever must end this process by force. */
export const runningGroups = new Set<number>()

/** Called after each change to `runningGroups`. */
export const groupListeners = new Set<() => void>()

/** Starts a program with no shell. Neither it nor its children outlive this process or the signal. */
export async function start(command: string, args: readonly string[], options: StartOptions = {}): Promise<Child> {
  const { execa } = await import('execa')
  const { cwd, env, signal } = options
  signal?.throwIfAborted()
  if (cwd !== undefined && !existsSync(cwd)) return neverStarted(`there is no folder ${cwd}`, false)
  const [program, ...leading] = locateProgram(command, cwd ?? '.', { ...process.env, ...env }) ?? []
  if (program === undefined) return neverStarted('ENOENT', true)
  if (useGroups && !isMainThread && !hasReaper) startReaper(execa)
  const child = execa(program, [...leading, ...args], { cwd, env, buffer: false, reject: false, detached: useGroups })
  const { pid } = child
  const kill = () => {
    try {
      if (pid === undefined) return
      // Once it has exited, Windows may give its id to another process.
      if (!useGroups && child.exitCode === null && child.signalCode === null) killTree(pid)
      if (runningGroups.has(pid)) process.kill(-pid, 'SIGKILL')
      else child.kill('SIGKILL')
    } catch {
      // It has gone already.
    }
  }
  if (useGroups && pid !== undefined) runningGroups.add(pid)
  for (const listener of groupListeners) listener()
  const forget = onExit(kill)
  signal?.addEventListener('abort', kill)
  // What it left running would hold the pipes open for ever.
  child.once('exit', () => {
    kill()
    for (const pipe of [child.stdout, child.stderr]) endWhenDrained(pipe)
  })
  // A program may exit without reading its input.
  child.stdin.on('error', () => {})
  let stderr = ''
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-STDERR_KEPT)
  })
  const exit = child.then((result): Exit => {
    forget()
    signal?.removeEventListener('abort', kill)
    if (pid !== undefined) runningGroups.delete(pid)
    for (const listener of groupListeners) listener()
    const { exitCode, code } = result
    const ending = result.signal
      ? `was killed by ${result.signal}`
      : exitCode === undefined
        ? `could not start (${code ?? result.originalMessage})`
        : `exited with code ${exitCode}`
    return { exitCode, missing: code === 'ENOENT', ending, stderr }
  })
  return { stdin: child.stdin, stdout: child.stdout, exit, kill }
}

function neverStarted(reason: string, missing: boolean): Child {
  const exit = Promise.resolve({ exitCode: undefined, missing, ending: `could not start (${reason})`, stderr: '' })
  return { stdin: new PassThrough().resume(), stdout: Readable.from([]), exit, kill() {} }
}

// A worker thread hears no signal, and is terminated without an exit event, so another process must watch for its end.
function startReaper(execa: typeof import('execa').execa): void {
  hasReaper = true
  const reaper = execa(process.execPath, [packageFile('dist/system/process/reaper.js')], {
    env: { NODE_OPTIONS: undefined },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  })
  const input = reaper.stdin as Socket
  for (const handle of [reaper, input]) handle.unref()
  input.on('error', () => {})
  groupListeners.add(() => input.write(`${JSON.stringify([...runningGroups])}\n`))
}

// A daemon that left the group cannot be ended, and on Windows nor can a process whose parent has exited.
function endWhenDrained(pipe: Readable): void {
  if (pipe.destroyed) return
  let emptyChecks = 0
  const timer = setInterval(() => {
    emptyChecks = pipe.readableLength === 0 ? emptyChecks + 1 : 0
    // The event loop reads the pipe between any two checks, so by now the program's own output has come.
    if (emptyChecks < 4) return
    clearInterval(timer)
    pipe.once('end', () => pipe.destroy()).push(null)
  }, 250).unref()
  pipe.once('close', () => clearInterval(timer))
}

/** Runs a program to its end. A missing one throws Unmeasured; one that floods or stalls, OverLimit; one that fails, an Error. */
export async function run(command: string, args: readonly string[] = [], options: RunOptions = {}): Promise<Output> {
  const { input, timeout = LIMITS.processMs, reject = true } = options
  const child = await start(command, args, options)
  const chunks: Buffer[] = []
  let bytes = 0
  let stopped: string | undefined
  const stop = (why: string) => {
    stopped ??= why
    child.kill()
  }
  child.stdout.on('data', (chunk: Buffer) => {
    bytes += chunk.length
    if (bytes > LIMITS.outputBytes) stop(`printed more than the limit of ${mebibytes(LIMITS.outputBytes)}`)
    else chunks.push(chunk)
  })
  const timer = setTimeout(stop, timeLimit(timeout), `did not finish in ${timeout / 1000} s`)
  child.stdin.end(input)
  const exit = await child.exit
  clearTimeout(timer)
  options.signal?.throwIfAborted()
  if (exit.missing) throw new Unmeasured(`${command} is not installed, or not on PATH`)
  if (stopped) throw new OverLimit(describeExit(command, { ...exit, ending: stopped }))
  if (exit.exitCode === undefined || (reject && exit.exitCode !== 0)) throw new Error(describeExit(command, exit))
  return { stdout: Buffer.concat(chunks).toString('utf8'), stderr: exit.stderr, exitCode: exit.exitCode }
}

export function describeExit(command: string, { ending, stderr }: Exit): string {
  // The stack of a Node, Java or .NET program comes after its message, and would push it out.
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() && !/^\s+at \S|^Node\.js v\d/.test(line))
  const lastLines = lines.slice(-8).join('\n').trim().slice(-1000)
  return `${command} ${ending}${lastLines ? `: ${lastLines}` : ''}`
}
