import type { TestCase, TestModule } from 'vitest/node'
import { ERRORS, hasErrors } from '../../model/metric.js'
import type { Report, Reported } from '../../model/report.js'
import type { Watched } from '../../report/sections/watch/screen.js'
import { shownPath } from '../../system/paths.js'

/** The last measurement of each population in this watch session. */
export type LastMeasured = Map<string, Reported>

/** What the watch screen shows of a run. It also notes the run's measurements in `last`. */
export function watchedIn(report: Report, modules: readonly TestModule[], last: LastMeasured): Watched[] {
  const failedTests = modules.flatMap((module) => [...module.children.allTests('failed')])
  return report.measurements
    .filter(({ arm, rival }) => arm !== 'previous' && !rival)
    .map((now) => {
      const isSame = (other?: { suite: string; population?: string }) =>
        other?.suite === now.suite && other.population === now.population
      const key = JSON.stringify([now.suite, now.population])
      const before = last.get(key)
      // After a run in which the tool threw, the next save is compared with the one before.
      if (!hasErrors(now)) last.set(key, now)
      const tests = failedTests.filter((test) => isSame(test.meta().recall))
      const regressed = report.regressions.items.filter(isSame).flatMap(({ lost }) => lost)
      const thrownAt = tests.filter((test) => test.meta().recall?.check === ERRORS).map(topFrame)[0]
      return { now, before, regressed, failures: tests.map(failureOf), thrownAt }
    })
}

function failureOf(test: TestCase): Watched['failures'][number] {
  const [headline = ''] = (test.result().errors?.[0]?.message ?? '').split('\n')
  return { check: test.meta().recall?.check ?? '', headline }
}

function topFrame(test: TestCase): string | undefined {
  const frames = test.result().errors?.[0]?.stacks ?? []
  // The last frames are the suite's own line, so a lone one says nothing of the tool.
  const [top] = frames
  if (!top || frames.length === 1) return undefined
  return `${shownPath(test.project.config.root, top.file)}:${top.line}:${top.column}`
}
