import { yieldToEventLoop } from '../../system/context.js'
import { readText } from '../../system/files/text.js'
import { OutOfTime, withDeadline } from '../../system/process/deadline.js'
import { attempt } from '../per-repo/repo.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import type { Extractor } from './extractor.js'

/** Calls an extractor in the test's own thread, one file at a time. */
export async function extractInProcess(
  extractor: Extractor,
  { files, source, arm, context, onListing }: ExtractionJob,
  ms: number,
): Promise<Map<string, Listing>> {
  const listings = new Map<string, Listing>()
  const budget = timeoutBudget()
  for await (const { path, absolutePath } of files) {
    await yieldToEventLoop(context.signal)
    context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
    const call = () =>
      withDeadline(() => extractor({ source: readText(absolutePath), path, absolutePath, arm }), {
        ms,
        subject: path,
        signal: context.signal,
      }).catch((error) => {
        if (error instanceof OutOfTime) budget.spend()
        throw error
      })
    const result = budget.refusal() ?? (await attempt(call, context))
    const listing = 'error' in result ? result : { definitions: result.answer }
    listings.set(path, listing)
    onListing?.(path, listing)
  }
  return listings
}
