import { expect, test } from 'vitest'
import { conformance, parseFiles } from '../../../../test/support/conformance.js'
import { properties } from './reference.js'

conformance('Java properties', properties(), {
  fixture: 'properties/every_kind.properties',
  expected: ['3 key server.port', '4 key größe', '5 key spaced', '6 key list', '8 key a b:cé', '9 key bare'],
  tags: { spaced: ['no = or :'], 'a b:cé': ['escaped'], list: [] },
  broken: 'path=C:\\users\n',
  version: /^5\./,
  missing: { peer: 'properties-file' },
})

// A comment cannot follow a value, so there is no marked fixture.
test('a continued value ends on its last line', async () => {
  const { results } = await parseFiles(properties(), { 'a.properties': 'list = a, \\\n  b\n# Next.\nsize = 1\n' })
  expect(results.get('a.properties')).toMatchObject([
    { line: 1, endLine: 2 },
    { line: 4, endLine: 4 },
  ])
})
