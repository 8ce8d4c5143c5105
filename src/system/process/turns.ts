import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { onExit } from 'signal-exit'
import { codeOf, messageOf, RecallError } from '../../model/errors.js'
import type { RunContext } from '../context.js'
import { isAlive } from './run-folder.js'

/** A lock between the workers of one run. Neither function may be called inside the other. */
export interface Turns {
  /** Runs work that may share the machine with other work, but not with a timing. */
  shared<Result>(work: () => Promise<Result>): Promise<Result>
  /** Runs a timing once all shared work has ended. New work waits from the start, so the timing cannot starve. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>
}

type Kind = keyof Turns

const POLL_MS = 100

/** Each side puts an empty file in `folder` first and looks for the other's second, so they cannot both miss each other. */
export function turnsIn(folder: string, { signal, progress }: Pick<RunContext, 'signal' | 'progress'>): Turns {
  // At random, so that two timings that stepped back for each other do not meet again.
  const pause = (why: string) => {
    progress(why)
    return sleep(POLL_MS * (1 + Math.random()), undefined, { signal })
  }
  const take = async <Result>(kind: Kind, work: () => Promise<Result>): Promise<Result> => {
    const ticket = join(folder, `${kind}.${process.pid}.${randomUUID()}`)
    const isBlocked = () => holders(folder, 'alone').some((other) => other !== ticket)
    const forget = onExit(() => withdraw(ticket))
    try {
      while (isBlocked() || !put(ticket) || isBlocked()) {
        withdraw(ticket)
        await pause("waiting for a release's timing")
      }
      while (kind === 'alone' && holders(folder, 'shared').length > 0) await pause('waiting for the other suites, to time alone')
      return await work()
    } finally {
      forget()
      withdraw(ticket)
    }
  }
  return { shared: (work) => take('shared', work), alone: (work) => take('alone', work) }
}

/** False where another worker has just removed the folder. */
function put(ticket: string): boolean {
  let isMade = false
  try {
    mkdirSync(dirname(ticket), { recursive: true, mode: 0o700 })
    isMade = true
    writeFileSync(ticket, '')
    return true
  } catch (error) {
    if (isMade && codeOf(error) === 'ENOENT') return false
    throw new RecallError(`Cannot write to the temporary folder: ${messageOf(error)}. Set TMPDIR to one that can be written.`)
  }
}

function withdraw(ticket: string): void {
  try {
    rmSync(ticket, { force: true })
    rmdirSync(dirname(ticket))
  } catch {
    // Others are still in it. The last to leave removes it.
  }
}

// A worker that crashed leaves its file behind.
function holders(folder: string, kind: Kind): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.startsWith(`${kind}.`) && isAlive(Number(name.split('.')[1])))
    return names.map((name) => join(folder, name))
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return []
    throw error
  }
}
