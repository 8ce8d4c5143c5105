import type { RunContext } from '../../../system/context.js'
import { findPeer } from '../../../system/packages/peer.js'
import { packageFile } from '../../../system/paths.js'
import type { Parser, Reference } from '../../contract.js'
import { type InterpreterOptions, interpreterOptions, nativeOrEmbedded } from '../../interpreter.js'
import { helperFile, nodeHelper, probe } from '../../toolchain.js'
import { RUBY_CONVENTIONS } from './conventions.js'

// A project's RUBYOPT often loads Bundler, and with it the project's code.
const env = { RUBYOPT: '' }

/** Ripper from PATH, or else the bundled Prism. */
export function ruby(options: InterpreterOptions = {}): Reference {
  const { files = ['**/*.rb'], ...chosen } = interpreterOptions(options, 'ruby')
  return {
    language: 'ruby',
    files,
    kinds: ['class', 'module', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'assigned'],
    comment: '# %s',
    unfinished: 'total = add(first,',
    conventions: RUBY_CONVENTIONS,
    load: nativeOrEmbedded(chosen, ripper, prism),
  }
}

async function ripper(named: string | undefined, context: RunContext): Promise<Parser> {
  const { command, version } = await probe(
    {
      commands: [named ?? 'ruby'],
      args: ['--version'],
      env,
      version: /^ruby (\d+\.\d+\.\d+)/,
      range: '>=2.6',
      install: 'install Ruby 2.6 or later',
    },
    context,
  )
  return {
    name: 'ripper',
    version,
    tier: 'own',
    cacheKey: '',
    batch: { command, args: ['-W0', helperFile('ruby/dump.rb')], env },
  }
}

async function prism(): Promise<Parser> {
  const { version } = findPeer(packageFile('.'), '@ruby/prism', '*')
  // In a process of its own, where a crash of the WebAssembly instance harms nobody.
  return { name: 'prism', version, tier: 'own', cacheKey: '', batch: nodeHelper('ruby/embedded.js', [], 1024 * 1024) }
}
