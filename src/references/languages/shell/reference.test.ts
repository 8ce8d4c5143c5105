import { conformance } from '../../../../test/support/conformance.js'
import { shell } from './reference.js'

conformance('Shell', shell(), {
  fixture: 'shell/every_kind.sh',
  marked: 'shell/marked.sh',
  expected: [
    '3 function größe',
    '4 function keyword',
    '5 function keyword > inner (local)',
    '6 export keyword > INSIDE (local)',
    '8 function lib::both',
    '13 function sometimes',
    '15 export FIRST',
    '15 export SECOND',
    '16 export THIRD',
  ],
  tags: {
    größe: [],
    keyword: ['function keyword', 'no parentheses'],
    'lib::both': ['body without braces', 'function keyword'],
    SECOND: ['no value'],
  },
  topLevel: ['größe', 'keyword', 'lib::both', 'FIRST', 'SECOND', 'THIRD'],
  broken: 'broken() {\n  if true; then\n}\n',
  version: /^3\./,
  more: {
    'again.sh': {
      source: 'n=0\nn=1\nfor each in a; do :; done\nf() { n=2; }\n',
      expected: ['4 function f'],
      debatable: ['2 variable n', '3 variable each'],
    },

    'chained.sh': {
      source: 'f() { g() { :; }; } &&\n  h() { :; }\n',
      expected: ['1 function f', '1 function f > g (local)', '2 function h'],
    },
  },
  missing: shell({ command: 'no-such-shfmt' }),
})
