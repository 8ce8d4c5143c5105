import type { TestModule, TestSpecification, Vitest } from 'vitest/node'
import { isInside } from '../../system/paths.js'
import { inputsOf, isAmongInputs } from '../inputs.js'
import type { Settings } from '../settings.js'

export interface Watcher {
  started(specifications: readonly TestSpecification[]): void
  finished(module: TestModule): void
  /** True if the run was cancelled for a newer save, so that its results are not worth printing. */
  ended(): boolean
}

/**
 * Reruns a recall file when one of its inputs that Vite does not know changes, and cancels a run that a save has
 * made stale. It adds to Vitest's own handling: a watch trigger pattern would hide the unit tests that import the file.
 */
export function watchInputs(vitest: Vitest, settings: Settings): Watcher {
  const inputs = new Map<string, Set<string>>()
  const running = new Set<string>()
  let inRun: string[] = []
  let isStale = false
  const isRecallFile = (file: string) => inputs.has(file) || /\.recall\.\w+$/.test(file)

  const onEvent = (changed: string) => {
    for (const [file, paths] of inputs) {
      if (isAmongInputs(changed, paths, settings)) vitest.watcher.onFileChange(file)
    }
    if (isStale || ![...running].some((file) => isRecallFile(file) && vitest.watcher.changedTests.has(file))) return
    isStale = true
    // Cancelling drops the whole run, so all of it is queued again.
    for (const file of inRun) vitest.watcher.changedTests.add(file)
    void vitest.cancelCurrentRun('keyboard-input')
  }
  // After Vitest's own listeners, which fill `changedTests`.
  for (const event of ['change', 'add', 'unlink'] as const)
    vitest.vite.watcher.on(event, (path) => queueMicrotask(() => onEvent(path)))

  return {
    started(specifications) {
      isStale = false
      inRun = specifications.map(({ moduleId }) => moduleId)
      for (const file of inRun) running.add(file)
    },
    finished(module) {
      running.delete(module.moduleId)
      const found = inputsOf(module, settings)
      if (!found) return
      // Only ever added to: a filtered or failed run sees just some of the inputs.
      const known = inputs.get(module.moduleId) ?? new Set<string>()
      inputs.set(module.moduleId, known)
      for (const path of found.paths) {
        if (!known.has(path) && !isInside(vitest.config.root, path)) vitest.vite.watcher.add(path)
        known.add(path)
      }
    },
    ended() {
      running.clear()
      return isStale
    },
  }
}
