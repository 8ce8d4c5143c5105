import { posix } from 'node:path'
import type { Definition } from '../../../model/definition.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import { type ExtractionJob, isPerRepo } from '../../../tools/population.js'
import { answerOf, type ExtractionPopulation } from '../ask.js'
import { writeDerived } from '../derived.js'
import type { AskAgain } from './answered.js'

/** Asks a population about files made from the corpus, in a scratch folder. Nothing that it says there is scored. */
export function askingAgain(
  population: ExtractionPopulation,
  job: Pick<ExtractionJob, 'reference' | 'arm' | 'context' | 'keepUntil'>,
): AskAgain | undefined {
  // An index answers for a whole source, which a few cut files are not.
  if (population.type === 'perRepo' || isPerRepo(population)) return undefined
  return async (texts) => {
    const folder = temporaryFolder()
    try {
      // A folder for each, since one file may be asked about twice.
      const files = texts.map(({ path, lines }, index) =>
        writeDerived(folder.path, posix.join(`${index}`, path), Buffer.from(lines.join('\n'))),
      )
      const source = { name: 'a shortened copy', root: folder.path, version: '', files }
      const listings = await population.extract({ ...job, source, files: inTurn(files), isFollowUp: true })
      return files.map(({ path }): readonly Definition[] => {
        const answer = answerOf('', path, listings.get(path))
        return Array.isArray(answer) ? answer : []
      })
    } catch {
      // A tool may refuse what is not its corpus. That is no fault of it, and no evidence.
      job.context.signal.throwIfAborted()
      return []
    } finally {
      folder.remove()
    }
  }
}

async function* inTurn<Item>(items: readonly Item[]): AsyncIterable<Item> {
  yield* items
}
