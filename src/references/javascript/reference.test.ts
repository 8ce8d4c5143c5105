import { conformance } from '../../../test/support/conformance.js'
import { javascript } from './reference.js'

conformance('JavaScript', javascript(), {
  fixture: 'javascript/every_kind.js',
  marked: 'javascript/marked.js',
  expected: ['1 class Lamp', '2 method Lamp > größe', '4 function glow', '7 function dim'],
  broken: 'class {\n',
  version: /^6\./,
  missing: { peer: 'typescript6' },
  more: { 'flow.js': { source: 'function typed(a: number) {}\ninterface Shape {}\n', expected: 'rejected' } },
})
