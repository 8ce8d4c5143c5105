import { conformance } from '../../../../test/support/conformance.js'
import { graphql } from './reference.js'

conformance('GraphQL', graphql(), {
  fixture: 'graphql/every_kind.graphql',
  marked: 'graphql/marked.graphql',
  expected: [
    '4 type Route',
    '6 field Route > id',
    '7 field Route > stops',
    '9 interface Node',
    '9 field Node > id',
    '10 input Filter',
    '10 field Filter > near',
    '11 enum Mode',
    '12 enum-value Mode > WALK',
    '14 union Place',
    '15 scalar Date',
    '16 directive key',
    '17 extension Query',
    '17 field Query > route',
    '19 operation Routes',
    '21 operation Save',
    '23 fragment Parts',
  ],
  tags: { Route: ['directives', 'implements'], stops: ['arguments'], Save: ['mutation'] },
  asciiOnly: 'a name is [_A-Za-z][_0-9A-Za-z]*',
  broken: 'type Route {\n',
  version: /^16\./,
  missing: { peer: 'graphql' },
  more: { 'comments.gql': { source: '# type Route { id: ID }\n', expected: [] } },
})
