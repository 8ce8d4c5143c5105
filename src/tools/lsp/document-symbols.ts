import { diskPath } from '../../corpus/load.js'
import { validate } from '../../model/validate.js'
import { OutOfTime } from '../../system/process/deadline.js'
import { attempt, type Workspace, withWorkspace } from '../per-repo/repo.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import { languageServer } from './client.js'
import { withCompileCommands } from './compile-commands.js'
import { EVERY_KIND, listingsOf, symbolsSchema } from './listings.js'
import type { ServerOptions } from './options.js'
import { keptFromServer } from './restricted-copy.js'

const PURPOSE = {
  feature: 'documentSymbol',
  capabilities: { hierarchicalDocumentSymbolSupport: true, symbolKind: EVERY_KIND },
}

export function extractByServer(options: ServerOptions, job: ExtractionJob): Promise<Map<string, Listing>> {
  const { source, reference } = job
  const askIn = async (workspace: Workspace) => {
    const { context } = workspace
    const server = languageServer(await withCompileCommands(options, reference, workspace), workspace, PURPOSE)
    const listings = new Map<string, Listing>()
    const budget = timeoutBudget()
    try {
      for await (const file of job.files) {
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        const ask = () =>
          server
            .withDocument(diskPath(source, file), async ({ uri, text }) => ({
              symbols: await server.request('textDocument/documentSymbol', { textDocument: { uri } }),
              text,
            }))
            .catch((error) => {
              if (error instanceof OutOfTime) budget.spend()
              throw error
            })
        const result = budget.refusal() ?? (await attempt(ask, context))
        const subject = `The answer of ${options.command} for ${file.path}`
        listings.set(
          file.path,
          'error' in result
            ? result
            : {
                definitions: listingsOf(
                  validate(symbolsSchema, result.answer.symbols ?? [], subject),
                  reference,
                  result.answer.text,
                ),
              },
        )
      }
      return listings
    } finally {
      server.close()
    }
  }
  return withWorkspace(source, job.context, job.arm, askIn, keptFromServer(options, source))
}
