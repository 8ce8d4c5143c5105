import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '../model/errors.js'
import type { RunContext } from './context.js'

// A lock between the workers of one run, as a folder of empty files. Each side puts its file there first and looks for
// the other's second, so they cannot both miss each other. Neither function may be called inside the other.

type Kind = 'shared' | 'alone'
type Waiter = Pick<RunContext, 'signal' | 'progress'>

const POLL_MS = 100

/** Runs work that may share the machine with other work, but not with a timing. */
export async function whileShared<Result>(folder: string, waiter: Waiter, work: () => Promise<Result>): Promise<Result> {
  const ticket = await enter(folder, 'shared', waiter)
  try {
    return await work()
  } finally {
    rmSync(ticket, { force: true })
  }
}

/** Runs a timing once all shared work has ended. New work waits from the start, so the timing cannot starve. */
export async function whileAlone<Result>(folder: string, waiter: Waiter, work: () => Promise<Result>): Promise<Result> {
  const ticket = await enter(folder, 'alone', waiter)
  try {
    while (holders(folder, 'shared').length > 0) await pause(waiter, 'waiting for the other suites, to time alone')
    return await work()
  } finally {
    rmSync(ticket, { force: true })
  }
}

async function enter(folder: string, kind: Kind, waiter: Waiter): Promise<string> {
  const ticket = join(folder, `${kind}.${process.pid}.${randomUUID()}`)
  const blocked = () => holders(folder, 'alone').some((other) => other !== ticket)
  mkdirSync(folder, { recursive: true })
  for (;;) {
    if (!blocked()) {
      writeFileSync(ticket, '')
      if (!blocked()) return ticket
      rmSync(ticket)
    }
    await pause(waiter, "waiting for a release's timing")
  }
}

// At random, so that two timings that stepped back for each other do not meet again.
function pause({ signal, progress }: Waiter, why: string): Promise<void> {
  progress(why)
  return sleep(POLL_MS * (1 + Math.random()), undefined, { signal })
}

function holders(folder: string, kind: Kind): string[] {
  return readdirSync(folder)
    .filter((name) => name.startsWith(`${kind}.`) && isAlive(Number(name.split('.')[1])))
    .map((name) => join(folder, name))
}

// A worker that crashed leaves its file behind.
function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}
