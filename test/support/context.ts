import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url))

/** Downloads and compiled helpers are shared between tests, and with `npm run recall`. */
const sharedCache = join(projectRoot, 'node_modules', '.cache', 'vitest-recall')

/** A RunContext, for calling a track or a reference outside a suite. */
export function testContext(overrides = {}) {
  return {
    root: projectRoot,
    cacheDir: sharedCache,
    profile: 'fast',
    signal: new AbortController().signal,
    progress() {},
    watch() {},
    ...overrides,
  }
}

export function writeTree(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
}

/** A folder with these files, removed when the test ends. Its name has a space and an accent. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'recall tést ')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
  writeTree(root, files)
  return root
}

/** Awaits work that needs a toolchain or a download, and skips the test with the reason if this machine lacks it. */
export async function orSkip(skip, work) {
  try {
    return await work
  } catch (error) {
    if (error?.name === 'Unmeasured') skip(error.message)
    throw error
  }
}

/** One population's Score, straight from a track. */
export async function scoreOf(track, population = track.populations[0].name, context = testContext()) {
  const session = await track.open(context)
  return session.measure(population).finally(() => session.close?.())
}
