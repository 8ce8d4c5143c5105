import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** graphql-js, the reference implementation. Schemas and operations alike. */
export function graphql(): Reference {
  return {
    language: 'graphql',
    files: ['**/*.{graphql,graphqls,gql}'],
    kinds: [
      'type',
      'interface',
      'input',
      'enum',
      'union',
      'scalar',
      'directive',
      'extension',
      'field',
      'enum-value',
      'operation',
      'fragment',
    ],
    members: ['field', 'enum-value'],
    comment: '# %s',
    load: peerParser({
      packages: { graphql: '16 || 17' },
      tier: 'own',
      open: async (peers) => (await import('./definitions.js')).graphqlParser(await peers.graphql.load()),
    }),
  }
}
