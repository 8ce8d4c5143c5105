import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { nodeHelper, probe } from '../../toolchain.js'

/** The parser of shfmt, on Bash and POSIX shell. */
export function shell(options: CommandOptions = {}): Reference {
  const { files = ['**/*.{sh,bash}'], command: named = 'shfmt' } = commandOptions(options, 'shell')
  return {
    language: 'shell',
    files,
    kinds: ['function', 'export'],
    members: [],
    also: ['variable'],
    comment: '# %s',
    unfinished: 'total=$(add first',
    async load(context) {
      const { command, version } = await probe(
        {
          commands: [named],
          args: ['--version'],
          version: /^v?(\d+\.\d+\.\d+)/,
          range: '>=3.6',
          install: 'install shfmt 3.6 or later, for one with: apt-get install shfmt',
        },
        context,
      )
      const batch = nodeHelper('shell/dump.js', [command], 24 * 1024)
      return { name: 'shfmt', version, tier: 'de-facto', cacheKey: '', batch }
    },
  }
}
