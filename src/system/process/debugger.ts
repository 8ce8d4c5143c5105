import inspector from 'node:inspector'
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads'

const KEY = 'vitest-recall: debugging'
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** This process listens for a debugger, as it does under `--inspect` and in an IDE's debug session. */
export function isDebugging(): boolean {
  return inspector.url() !== undefined || getEnvironmentData(KEY) === true
}

/** A thread cannot see the inspector of its process, so the threads that start from now on are told. */
export function tellThreadsOfDebugger(): void {
  setEnvironmentData(KEY, isDebugging())
}

/** The delay for a timer that enforces a limit. Under a debugger it never comes: a pause at a breakpoint is no hang. */
export function timeLimit(ms: number): number {
  return isDebugging() ? LONGEST_TIMER_MS : ms
}
