import { conformance } from '../../../../test/support/conformance.js'
import { sql } from './reference.js'

const long = 'a_name_that_is_longer_than_the_sixty_three_bytes_that_postgresql_keeps'

conformance('SQL', sql(), {
  fixture: 'sql/every_kind.sql',
  marked: 'sql/marked.sql',
  expected: [
    '3 schema geo',
    '4 table geo > Größe',
    '5 column Größe > id',
    '6 column Größe > Label',
    '8 column Größe > area',
    '9 view Big',
    '10 view kept',
    '12 index by_id',
    '14 sequence ids',
    '15 type mode',
    '16 type pair',
    '17 type metres',
    '19 function touch > touch',
    '21 table scratch (local)',
    '21 column scratch > n (local)',
    '24 procedure tidy',
    '25 function total',
    '26 trigger touched',
    '28 type maybe (local)',
    '30 table copied',
  ],
  tags: { Größe: ['quoted', 'unlogged'], kept: ['materialized'], metres: ['domain'], total: ['aggregate'], area: ['added'] },
  broken: 'CREATE TABLE route (id int;\n',
  version: /^18\./,
  missing: { peer: 'libpg-query' },
  more: {
    'mysql.sql': { source: 'CREATE TABLE `route` (id int AUTO_INCREMENT);\n', expected: 'rejected' },
    'comments.sql': { source: '-- nothing\n', expected: [] },
    'dump.sql': {
      source: "COPY t (a) FROM stdin;\nit's\t\\N\n\\.\nCREATE VIEW after AS SELECT 1;\n",
      expected: ['4 view after'],
    },
    'psql.sql': { source: "SELECT '\n\\not a command' AS a \\gset\nCREATE SEQUENCE after;\n", expected: ['3 sequence after'] },
    'long.sql': { source: `CREATE INDEX ${long} ON t (a);\n`, expected: [`1 index ${long}`] },
    'control.sql': { source: "CREATE VIEW v AS SELECT '\t\u0001\f\"\\';\n", expected: ['1 view v'] },
    'partition.sql': { source: 'CREATE TABLE p PARTITION OF t (a NOT NULL) DEFAULT;\n', expected: ['1 table p'] },
  },
})
