import type { TestContext } from 'vitest'
import type { Finding } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS } from '../../model/metric.js'
import type { WordedVerdict } from '../../report/messages/verdict.js'
import { inertLines } from '../../report/render/plain.js'
import type { Audience } from '../audience.js'
import { corpusFrames, failureError, toolFrames } from './failure-stack.js'

/** What a test's ending draws on besides its verdict. */
export interface Surroundings {
  audience: Audience
  /** Made at the suite's line in the user's file. */
  site: Error
  roots: Measurement['roots']
  toolStacks: ReadonlyMap<string, string>
}

const FRAMES_IN_VS_CODE = 30
// Terminals print every frame, under a message that lists the same findings.
const FRAMES_ELSEWHERE = 5

/** Passes, skips or fails the running test, and says why where this run's reader will see it. */
export async function endTest(context: TestContext, verdict: WordedVerdict, surroundings: Surroundings): Promise<void> {
  const { audience } = surroundings
  if (verdict.status === 'failed') throw errorFor(verdict, surroundings)
  if (audience.isVsCode) console.log(`${context.task.fullTestName}: ${verdict.message}`)
  if (verdict.status === 'skipped') context.skip(verdict.message)
  if (audience.wantsAnnotations) await context.annotate(verdict.message)
  // Through `expect`, for projects that set `expect.requireAssertions`.
  context.expect(verdict.status).toBe('passed')
}

function errorFor(
  verdict: Extract<WordedVerdict, { status: 'failed' }>,
  { audience, site, roots, toolStacks }: Surroundings,
): Error {
  const { message, summary = message, findings = [] } = verdict
  const thrown = toolFrames(stackBehind(message, findings, toolStacks))
  if (audience.readsWatchScreen)
    return failureError(summary === message ? message : `${summary}\nThe items are listed below.`, thrown, site)
  const lost = corpusFrames(findings, roots, audience.isVsCode ? FRAMES_IN_VS_CODE : FRAMES_ELSEWHERE)
  return failureError(message, [...thrown, ...lost], site)
}

/** The stack of the first tool error that a failure lists, or of the error that kept the tool from loading. */
function stackBehind(message: string, [first]: Finding[], stacks: Surroundings['toolStacks']): string | undefined {
  if (first?.metric === ERRORS) return stacks.get(first.detail ?? '') ?? [...stacks.values()][0]
  return [...stacks].find(([said]) => said && message.endsWith(inertLines(said)))?.[1]
}
