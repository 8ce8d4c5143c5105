import type { Reference } from '../contract.js'
import { type CommandOptions, commandOptions } from '../toolchain.js'

/** Roslyn, from a .NET SDK. */
export function csharp(options: CommandOptions = {}): Reference {
  const { command = 'dotnet' } = commandOptions(options, 'csharp')
  return {
    language: 'csharp',
    files: ['**/*.cs'],
    kinds: ['class', 'struct', 'interface', 'enum', 'delegate', 'function', 'method'],
    members: ['method'],
    comment: '// %s',
    load: async (context) => (await import('./roslyn.js')).loadRoslyn(command, context),
  }
}
