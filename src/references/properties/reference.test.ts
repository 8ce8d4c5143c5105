import { conformance } from '../../../test/support/conformance.js'
import { properties } from './reference.js'

conformance('Java properties', properties(), {
  fixture: 'properties/every_kind.properties',
  expected: ['3 key server.port', '4 key größe', '5 key spaced', '6 key list', '8 key a b:cé', '9 key bare'],
  tags: { spaced: ['no = or :'], 'a b:cé': ['escaped'], list: [] },
  broken: 'path=C:\\users\n',
  version: /^5\./,
  missing: { peer: 'properties-file' },
})
