/** The code that a measurement reads. */
export interface SourceFiles {
  name: string
  root: string
  files: readonly { path: string; absolutePath: string }[]
  /** This package wrote it. */
  generated?: boolean | undefined
}

/** What a measurement may know about the run that asked for it. */
export interface RunContext {
  /** The Vitest root. Relative paths start here. */
  root: string
  cacheDir: string
  profile: string
  /** Aborts when the run is cancelled. */
  signal: AbortSignal
  /** Says what long work is going on. Cheap, and throttled by the receiver. */
  progress(text: string): void
  /** Says why this run is slower than it need be. It is no part of a measurement, so no report has it. */
  warn?(text: string): void
  /** Names a file or folder whose change should rerun this suite, in watch mode and under `--changed`. */
  watch(path: string): void
  /** False outside those two, where finding a tool's own modules is wasted work. */
  watching?: boolean
  /** Hears of each source that is loaded, so that its text can be kept out of what the run writes. */
  onSource?(source: SourceFiles): void
  /** Hands over the stack of a tool's error for the failing test. Findings never hold it, as it has this machine's paths. */
  onToolError?(message: string, stack: string): void
}

const SLICE_MS = 10
let lastPause = 0

/** Await this inside long loops: it lets pipes drain and a cancelled run stop. */
export async function yieldToEventLoop(signal: AbortSignal): Promise<void> {
  if (performance.now() - lastPause > SLICE_MS) {
    await new Promise(setImmediate)
    lastPause = performance.now()
  }
  signal.throwIfAborted()
}

/** For work outside a test run, which nobody watches or cancels. */
export function quietContext({ root, cacheDir, profile }: Pick<RunContext, 'root' | 'cacheDir' | 'profile'>): RunContext {
  return { root, cacheDir, profile, signal: new AbortController().signal, progress() {}, watch() {} }
}
