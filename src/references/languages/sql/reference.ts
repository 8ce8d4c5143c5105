import type * as Postgres from 'libpg-query'
import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** PostgreSQL's own parser, as WebAssembly. */
export function sql(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{sql,pgsql,psql}'] } = referenceOptions(options, 'sql')
  return {
    language: 'sql',
    files,
    kinds: ['schema', 'table', 'view', 'index', 'sequence', 'type', 'function', 'procedure', 'trigger', 'column'],
    members: ['column'],
    fold: 'case',
    comment: '-- %s',
    unfinished: 'SELECT add(first,',
    load: peerParser({
      packages: { 'libpg-query': '^18.3' },
      tier: 'own',
      note: 'PostgreSQL only, so a file in another dialect is left out',
      async open(peers) {
        const [postgres, { sqlParser }] = await Promise.all([
          peers['libpg-query'].load<typeof Postgres>(),
          import('./definitions.js'),
        ])
        await postgres.loadModule()
        return sqlParser(postgres)
      },
    }),
  }
}
