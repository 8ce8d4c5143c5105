import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'

/** SwiftSyntax, from the toolchain that `swiftc` belongs to. */
export function swift(options: CommandOptions = {}): Reference {
  const { files = ['**/*.swift'], command = 'swiftc' } = commandOptions(options, 'swift')
  return {
    language: 'swift',
    files,
    kinds: ['class', 'struct', 'enum', 'protocol', 'type', 'macro', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    comment: '// %s',
    unfinished: 'let total = add(first,',
    load: async (context) => (await import('./load.js')).loadSwift(command, context),
    graph: async (context) => (await import('./graph/binder.js')).swiftBinder(command, context),
  }
}
