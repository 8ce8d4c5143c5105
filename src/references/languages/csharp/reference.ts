import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { CSHARP_CONVENTIONS } from './conventions.js'

/** Roslyn, from a .NET SDK. */
export function csharp(options: CommandOptions = {}): Reference {
  const { files = ['**/*.cs'], command = 'dotnet' } = commandOptions(options, 'csharp')
  return {
    language: 'csharp',
    files,
    kinds: ['class', 'struct', 'interface', 'enum', 'delegate', 'function', 'method'],
    members: ['method'],
    also: ['field', 'enum-member'],
    comment: '// %s',
    unfinished: 'var total = Add(first,',
    listsLocals: true,
    conventions: CSHARP_CONVENTIONS,
    load: async (context) => (await import('./roslyn.js')).roslynParser(command, context),
    graph: async (context) => (await import('./roslyn.js')).roslynBinder(command, context),
  }
}
