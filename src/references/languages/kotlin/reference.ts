import { join } from 'node:path'
import { findPeer } from '../../../system/packages/peer.js'
import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { jvmHelper } from '../jvm/helper.js'
import { KOTLIN_CONVENTIONS } from './conventions.js'

// The helper calls the compiler's internal API, which changes from one release to the next.
const COMPILER = '2.4.20'

/** The Kotlin compiler's parser, from JetBrains' npm package. `command` is the `java` of a JDK. */
export function kotlin(options: CommandOptions = {}): Reference {
  const { files = ['**/*.{kt,kts}'], command } = commandOptions(options, 'kotlin')
  return {
    language: 'kotlin',
    files,
    kinds: ['class', 'interface', 'object', 'type', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    comment: '// %s',
    unfinished: 'val total = add(first,',
    listsLocals: true,
    conventions: KOTLIN_CONVENTIONS,
    async load(context) {
      const { folder, version } = findPeer(context.root, 'kotlin-compiler', COMPILER)
      const library = { jar: join(folder, 'lib', 'kotlin-compiler.jar'), version }
      const { batch } = await jvmHelper({ language: 'kotlin', command, library }, context)
      return { name: 'kotlinc', version, tier: 'own', cacheKey: '', batch }
    },
  }
}
