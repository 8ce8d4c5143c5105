import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { helperFile, probe } from '../../toolchain.js'
import { PHP_CONVENTIONS } from './conventions.js'

// php.ini may be what loads the tokenizer, so it is read, and whatever in it could change a result is overridden.
const settings = [
  'auto_prepend_file=',
  'auto_append_file=',
  'display_errors=stderr',
  'memory_limit=-1',
  // Without it, code after `<?` passes for HTML and defines nothing. With it, a bare `<?xml` is rejected, which shows.
  'short_open_tag=1',
  'zend.multibyte=0',
].flatMap((setting) => ['-d', setting])

/** PHP's own lexer and grammar. */
export function php(options: CommandOptions = {}): Reference {
  const { files = ['**/*.php'], command: named = 'php' } = commandOptions(options, 'php')
  return {
    language: 'php',
    files,
    kinds: ['class', 'interface', 'trait', 'enum', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    fold: 'case',
    comment: '// %s',
    conventions: PHP_CONVENTIONS,
    unfinished: '$total = add($first,',
    async load(context) {
      const { command, version } = await probe(
        {
          commands: [named],
          args: [...settings, '-r', "if (extension_loaded('tokenizer')) echo 'php ', PHP_VERSION;"],
          version: /^php (\S+)/m,
          range: '>=8.0',
          install: 'install PHP 8.0 or later with its tokenizer extension, for one with: apt-get install php-cli',
        },
        context,
      )
      const batch = { command, args: [...settings, helperFile('php/dump.php')] }
      return { name: 'php', version, tier: 'own', cacheKey: '', batch }
    },
  }
}
