import { validate } from '../../model/validate.js'
import { adapter } from '../adapter.js'
import type { FilePopulation } from '../population.js'
import { type ServerOptions, serverOptionsSchema } from './options.js'

export type LspSymbolsOptions = ServerOptions

/** What a language server answers to `textDocument/documentSymbol`. */
export function lspSymbols(options: LspSymbolsOptions): FilePopulation {
  const checked = validate(serverOptionsSchema, options, 'lspSymbols() options')
  return adapter(checked, async (job) => (await import('./document-symbols.js')).extractByServer(checked, job))
}
