import { appendFileSync } from 'node:fs'
import { messageOf } from '../../model/errors.js'
import type { Report } from '../../model/report.js'
import { isGithubActions } from '../../report/render/github.js'
import { markdownOf } from '../../report/render/markdown.js'
import { summaryBlocks } from '../../report/sections/summary.js'
import type { RunFacts } from './completeness.js'
import type { JudgedSuite } from './judge.js'
import type { Remarks } from './remarks.js'
import { reviewOf } from './review.js'

/** On GitHub Actions. What goes wrong here is only a warning. */
export async function writeJobSummary(
  run: Remarks & { suites: JudgedSuite[]; report: Report | undefined },
  { vitest, settings }: RunFacts,
): Promise<void> {
  const { report, suites, warnings } = run
  const path = process.env.GITHUB_STEP_SUMMARY
  // The merge writes one summary for all shards.
  if (!isGithubActions() || !path || !report || vitest.config.shard) return
  const failedTests = suites.flatMap(({ tests }) => tests.filter((test) => test.result().state === 'failed'))
  const failures = [...run.failures, ...failedTests.map(({ fullName }) => `Failed: ${fullName}`)]
  try {
    const review = await reviewOf(suites, settings, warnings)
    appendFileSync(path, markdownOf(summaryBlocks(report, review, { failures, warnings })))
  } catch (error) {
    warnings.push(`Cannot write the job summary: ${messageOf(error)}`)
  }
}
