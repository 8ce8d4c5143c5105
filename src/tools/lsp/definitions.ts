import { validate } from '../../model/validate.js'
import type { LocationPopulation } from '../answers/live.js'
import { type ServerOptions, serverOptionsSchema } from './options.js'

/** What a language server answers to `textDocument/definition`, at every reference that the index has. */
export function lspDefinitions(options: ServerOptions): LocationPopulation {
  const checked = validate(serverOptionsSchema, options, 'lspDefinitions() options')
  return {
    type: 'perLocation',
    leaveOut: async (source) => (await import('./restricted-copy.js')).keptFromServer(checked, source),
    async *answer(questions, workspace) {
      yield* (await import('./go-to-definition.js')).askServer(checked, questions, workspace)
    },
  }
}
