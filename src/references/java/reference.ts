import type { Reference } from '../contract.js'
import { jvmHelper } from '../jvm/helper.js'
import { type CommandOptions, commandOptions } from '../options.js'

/** The parser of javac. `command` is the `java` of a JDK. */
export function java(options: CommandOptions = {}): Reference {
  const { files = ['**/*.java'], command } = commandOptions(options, 'java')
  return {
    language: 'java',
    files,
    kinds: ['class', 'interface', 'enum', 'method'],
    members: ['method'],
    also: ['field', 'enum-member'],
    comment: '// %s',
    load: async (context) => ({
      name: 'javac',
      tier: 'own',
      cacheKey: '',
      ...(await jvmHelper({ language: 'java', command }, context)),
    }),
  }
}
