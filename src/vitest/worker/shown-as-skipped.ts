import { afterAll, type RunnerTask, type RunnerTestSuite, TestRunner } from 'vitest'

/**
 * Vitest gives a tick to a `describe` or a file whose tests all skipped themselves while they ran, as those of an unmeasured
 * population do. Call this inside a `describe`, and it and what holds it are shown as skipped then.
 */
export function showAsSkippedIfAllIs(): void {
  const { suite } = TestRunner.getCurrentSuite()
  afterAll(() => {
    for (let each = suite; each && isAllSkipped(each); each = parentOf(each)) {
      each.mode = 'skip'
      if (each.result) each.result.state = 'skip'
    }
  })
}

function parentOf(suite: RunnerTestSuite): RunnerTestSuite | undefined {
  return suite === suite.file ? undefined : (suite.suite ?? suite.file)
}

function isAllSkipped(task: RunnerTask): boolean {
  if (task.result?.state === 'fail') return false
  return task.type === 'suite' ? task.tasks.every(isAllSkipped) : task.mode === 'skip' || task.result?.state === 'skip'
}
