import { conformance } from '../../../../test/support/conformance.js'
import { go } from './reference.js'

conformance('Go', go(), {
  fixture: 'go/every_kind.go',
  marked: 'go/marked.go',
  expected: [
    '5 struct Stack',
    '7 interface Shape',
    '9 method Shape > Größe',
    '13 type ID',
    '14 type visit',
    '17 method Stack > Push',
    '20 struct Stack.Push > entry (local)',
    '23 method Pair > swap',
    '26 function Sqrt',
    '29 interface reply (local)',
    '29 method reply > send (local)',
  ],
  tags: {
    Stack: ['generic'],
    ID: ['alias', 'grouped'],
    Push: ['generic', 'multi-line signature'],
    swap: ['generic', 'not exported'],
    Sqrt: ['signature'],
  },
  topLevel: ['Stack', 'Shape', 'Größe', 'ID', 'visit', 'Push', 'swap', 'Sqrt'],
  broken: 'package kinds\nfunc Fine() {}\nfunc Broken( {\n',
  version: /^1\.\d+/,
  missing: go({ command: 'no-such-go' }),
  more: {
    'embedded.go': {
      source: 'package a\ntype Both interface {\n\tio.Reader\n}\nvar _ Both = nil\n',
      expected: ['2 interface Both'],
      debatable: ['3 field Both > Reader', '5 variable _'],
    },
    'no-package.go': { source: 'func Loose() {}\n', expected: 'rejected' },
  },
})
