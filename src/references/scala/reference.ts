import { findPeer } from '../../system/peer.js'
import type { Reference } from '../contract.js'
import { lazy } from '../toolchain.js'
import type { Scalameta } from './definitions.js'

/** Scalameta, the parser of Scalafmt and Metals, on Scala 2 and 3. */
export function scala(): Reference {
  return {
    language: 'scala',
    files: ['**/*.scala'],
    kinds: ['class', 'trait', 'object', 'enum', 'type', 'given', 'function', 'method'],
    members: ['method'],
    comment: '// %s',
    async load({ root }) {
      const peer = findPeer(root, 'scalameta-parsers', '^4.14')
      const load = lazy(() => Promise.all([peer.load<{ default: Scalameta }>(), import('./definitions.js')]))
      return {
        name: 'scalameta',
        version: peer.version,
        tier: 'de-facto',
        cacheKey: '',
        async parse({ source }) {
          const [scalameta, { parseScala }] = await load()
          return parseScala(scalameta.default, source)
        },
      }
    },
  }
}
