import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { helperFile } from '../../toolchain.js'
import { ELIXIR_CONVENTIONS } from './conventions.js'

// UTF-8 paths whatever the locale, no crash dump in the project, and schedulers that do not spin while idle.
const env = { ELIXIR_ERL_OPTIONS: '+fnu +S 1 +sbwt none +sbwtdcpu none +sbwtdio none', ERL_CRASH_DUMP_SECONDS: '0' }

/** Elixir's own parser, `Code.string_to_quoted`. No macro is expanded. */
export function elixir(options: CommandOptions = {}): Reference {
  const { files = ['**/*.{ex,exs}'], command = 'elixir' } = commandOptions(options, 'elixir')
  return {
    language: 'elixir',
    files,
    kinds: ['module', 'protocol', 'implementation', 'function', 'macro'],
    members: ['function', 'macro'],
    also: ['field'],
    comment: '# %s',
    unfinished: 'total = add(first,',
    conventions: ELIXIR_CONVENTIONS,
    async load(context) {
      const version = await (await import('./version.js')).elixirVersion(command, env, context)
      const batch = { command, args: [helperFile('elixir/dump.exs')], env, bytesPerProcess: 4 * 1024 * 1024 }
      return { name: 'elixir', version, tier: 'own', cacheKey: '', batch }
    },
  }
}
