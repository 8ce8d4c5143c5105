import { conformance } from '../../../../test/support/conformance.js'
import { xml } from './reference.js'

conformance('XML', xml(), {
  fixture: 'xml/every_kind.xml',
  expected: ['3 root b:beans', '6 id größe', '8 name shop.url', '11 id @+id/list'],
  tags: { '@+id/list': ['prefixed'], größe: [] },
  topLevel: ['b:beans', 'größe', '@+id/list'],
  broken: '<beans><bean></beans>\n',
  version: /^0\.7\./,
  missing: { peer: 'libxml2-wasm' },
  more: {
    'utf-16.xml': {
      source: Buffer.from('\uFEFF<?xml version="1.0" encoding="UTF-16"?>\n<é/>', 'utf16le'),
      expected: ['2 root é'],
    },
    'outside-dtd.xml': { source: '<!DOCTYPE a SYSTEM "absent.dtd">\n<a id="x">&nbsp;</a>', expected: ['2 root a', '2 id x'] },
    'long.xml': { source: `<a>${'\n'.repeat(70_000)}<b id="far"/></a>`, expected: ['1 root a', '- id far'] },
  },
})
