import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { GO_CONVENTIONS } from './conventions.js'

/** Go's own `go/parser`, and `go/types` for graphs. */
export function go(options: CommandOptions = {}): Reference {
  const { files = ['**/*.go'], command = 'go' } = commandOptions(options, 'go')
  return {
    language: 'go',
    files,
    kinds: ['struct', 'interface', 'type', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field'],
    comment: '// %s',
    unfinished: 'var total = add(first,',
    conventions: GO_CONVENTIONS,
    load: async (context) => (await import('./helper.js')).goParser(command, context),
    graph: async (context) => (await import('./helper.js')).goBinder(command, context),
  }
}
