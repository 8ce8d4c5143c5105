import { validate } from '../../model/validate.js'
import { type AdapterOptions, adapter } from '../adapter.js'
import type { FilePopulation } from '../population.js'
import { type ServerOptions, serverOptionsSchema } from './options.js'

export interface LspSymbolsOptions extends ServerOptions, AdapterOptions {}

/** What a language server answers to `textDocument/documentSymbol`. */
export function lspSymbols(options: LspSymbolsOptions): FilePopulation {
  const checked = validate(serverOptionsSchema, options, 'lspSymbols() options')
  return adapter(checked, async (job) => (await import('./document-symbols.js')).extractByServer(checked, job))
}
