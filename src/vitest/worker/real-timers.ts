import { syncBuiltinESMExports } from 'node:module'
import { vi } from 'vitest'
import { RecallError } from '../../model/errors.js'

type Faked = NonNullable<NonNullable<Parameters<typeof vi.useFakeTimers>[0]>['toFake']>[number]

const ON_PROCESS: Faked[] = ['nextTick', 'hrtime']
const GLOBAL = [
  ...['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'],
  ...['requestAnimationFrame', 'requestIdleCallback', 'cancelAnimationFrame', 'cancelIdleCallback'],
  ...['queueMicrotask', 'performance', 'Date', 'Intl'],
] as Faked[]

let users = 0
let fakeAgain = () => {}

/** Runs work on the real clock, whatever a setup file has faked: we, our libraries and the tool all wait on timers. */
export async function withRealTimers<Result>(work: () => Promise<Result>): Promise<Result> {
  if (users++ === 0) fakeAgain = stopFaking()
  try {
    if ([setTimeout, setImmediate].some((timer) => 'clock' in timer)) {
      throw new RecallError(
        'Timers are faked, so the measurement would never end. Fake them with vi.useFakeTimers(), or not here.',
      )
    }
    return await work()
  } finally {
    if (--users === 0) fakeAgain()
  }
}

function stopFaking(): () => void {
  const now = vi.getMockedSystemTime()
  if (now === null) return () => {}
  const wereTimersFaked = vi.isFakeTimers()
  const names = [...GLOBAL, ...ON_PROCESS]
  const fakes = names.map(current)
  vi.useRealTimers()
  // A module that imported node:timers meanwhile holds the fakes.
  syncBuiltinESMExports()
  const toFake = names.filter((name, index) => current(name) !== fakes[index])
  return () => void (wereTimersFaked ? vi.useFakeTimers({ now: now.getTime(), toFake }) : vi.setSystemTime(now.getTime()))
}

function current(name: Faked): unknown {
  return Reflect.get(ON_PROCESS.includes(name) ? process : globalThis, name)
}
