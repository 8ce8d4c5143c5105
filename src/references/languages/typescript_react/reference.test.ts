import { conformance } from '../../../../test/support/conformance.js'
import { typescriptReact } from './reference.js'

conformance('TSX', typescriptReact(), {
  fixture: 'typescript_react/every_kind.tsx',
  marked: 'typescript_react/marked.tsx',
  expected: [
    '1 interface Props',
    '2 type State',
    '3 enum Size',
    '4 module Parts',
    '5 function Größe',
    '6 function Größe > onClick (local)',
    '9 class Panel',
    '10 method Panel > render',
  ],
  broken: 'const a = <div></span>\n',
  version: /^6\./,
  missing: { peer: 'typescript6' },
})
