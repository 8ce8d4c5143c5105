import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { JVM_CONVENTIONS } from '../jvm/conventions.js'
import { jvmHelper } from '../jvm/helper.js'

/** javac. `command` is the `java` of a JDK. */
export function java(options: CommandOptions = {}): Reference {
  const { files = ['**/*.java'], command } = commandOptions(options, 'java')
  return {
    language: 'java',
    files,
    kinds: ['class', 'interface', 'enum', 'method'],
    members: ['method'],
    also: ['field', 'enum-member'],
    comment: '// %s',
    unfinished: 'int total = add(first,',
    listsLocals: true,
    conventions: { ...JVM_CONVENTIONS, otherKinds: { record: ['struct'] } },
    load: async (context) => ({
      name: 'javac',
      tier: 'own',
      cacheKey: '',
      ...(await jvmHelper({ language: 'java', command }, context)),
    }),
    async graph(context) {
      const { version, batch } = await jvmHelper({ language: 'java', main: 'Graph', command }, context)
      const { runGraphHelper } = await import('../../graph/helper.js')
      return {
        name: 'javac',
        version,
        tier: 'own',
        inputs: ['**/*.java'],
        cacheKey: '',
        bind: (job) => runGraphHelper(batch, job),
      }
    },
  }
}
