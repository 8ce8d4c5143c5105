import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'
import { JVM_CONVENTIONS } from '../jvm/conventions.js'
import type { Scalameta } from './definitions.js'

/** Scalameta, the parser of Scalafmt and Metals, on Scala 2 and 3. */
export function scala(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.scala'] } = referenceOptions(options, 'scala')
  return {
    language: 'scala',
    files,
    kinds: ['class', 'trait', 'object', 'enum', 'type', 'given', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    comment: '// %s',
    unfinished: 'val total = add(first,',
    conventions: { ...JVM_CONVENTIONS, otherKinds: { object: ['class', 'module'] } },
    load: peerParser({
      packages: { 'scalameta-parsers': '^4.14' },
      tier: 'de-facto',
      async open(peers) {
        const [scalameta, { parseScala }] = await Promise.all([
          peers['scalameta-parsers'].load<{ default: Scalameta }>(),
          import('./definitions.js'),
        ])
        return ({ source }) => parseScala(scalameta.default, source)
      },
    }),
  }
}
