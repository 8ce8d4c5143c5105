import type { RunContext } from '../../../system/context.js'
import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { nodeHelper, probe } from '../../toolchain.js'

/** The outline from the Dart SDK's analysis server. */
export function dart(options: CommandOptions = {}): Reference {
  const { files = ['**/*.dart'], command: named = 'dart' } = commandOptions(options, 'dart')
  return {
    language: 'dart',
    files,
    kinds: ['class', 'mixin', 'enum', 'extension', 'type', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    comment: '// %s',
    unfinished: 'var total = add(first,',
    conventions: { otherKinds: { mixin: ['class'], extension: ['class'] } },
    async load(context) {
      const { command, version } = await findDart(named, context)
      const batch = nodeHelper('dart/helper.js', [command], 1024 * 1024)
      return { name: 'dart', version, tier: 'own', cacheKey: '', batch }
    },
    graph: async (context) => (await import('./graph/binder.js')).dartBinder(await findDart(named, context)),
  }
}

function findDart(command: string, context: RunContext): ReturnType<typeof probe> {
  const install = 'install the Dart SDK, 3.0 or later'
  return probe({ commands: [command], args: ['--version'], version: /Dart SDK version: (\d\S*)/, range: '>=3', install }, context)
}
