import { run } from '../../system/process.js'
import type { Reference } from '../contract.js'
import { type CommandOptions, commandOptions } from '../options.js'
import { probe } from '../toolchain.js'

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
      return {
        name: 'shfmt',
        version,
        tier: 'de-facto',
        cacheKey: '',
        async parse({ source }) {
          // Always as Bash: scripts that say `#!/bin/sh` often use its syntax.
          const { stdout, stderr, exitCode } = await run(command, ['--to-json', '-ln=bash'], {
            cwd: context.root,
            signal: context.signal,
            input: source,
            reject: false,
          })
          if (exitCode === 0) return (await import('./definitions.js')).shellDefinitions(JSON.parse(stdout))
          const [, line, problem] = /^(?:<standard input>:)?(\d+):\d+: (.*)/.exec(stderr) ?? []
          return line ? { error: `line ${line}: ${problem}` } : { error: stderr, reason: 'parser crashed' }
        },
      }
    },
  }
}
