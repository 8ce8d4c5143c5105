import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** graphql-js, the reference implementation. Schemas and operations alike. */
export function graphql(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{graphql,graphqls,gql}'] } = referenceOptions(options, 'graphql')
  return {
    language: 'graphql',
    files,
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
