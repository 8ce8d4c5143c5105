import { conformance } from '../../../../test/support/conformance.js'
import { css } from './reference.js'

conformance('CSS', css(), {
  fixture: 'css/every_kind.scss',
  renamed: { source: '.plain { color: red }', expected: ['1 class plain'] },
  marked: 'css/marked.scss',
  expected: [
    '2 variable gap',
    '3 custom-property --größe',
    '4 function double',
    '5 variable double > twice (local)',
    '8 mixin framed',
    '9 class framed > frame (local)',
    '11 placeholder quiet',
    '12 class card',
    '13 id main',
    '13 class panel',
    '13 class shut',
    '14 variable inset (local)',
    '16 class card__title',
    '16 class panel__title',
    '16 class card__title--big',
    '16 class panel__title--big',
    '20 class sm:wide',
    '21 animation spin',
    '23 variable key (local)',
    '23 variable value (local)',
    '23 variable step (local)',
  ],
  tags: { card: [], panel: ['not first in its selector'], shut: ['in a pseudo-class'], card__title: ['suffix'] },
  topLevel: ['gap', '--größe', 'double', 'framed', 'quiet', 'card', 'main', 'panel', 'shut', 'spin'],
  broken: '.card { color: red;\n',
  version: /^8\./,
  missing: { peer: 'postcss-scss' },
  more: {
    'plain.css': {
      source:
        'a[href$=".pdf"] { background: url(//x/.y) }\n@property --angle { inherits: false }\n.a { .b & { --c: 1 } }\n/*# sourceMappingURL=data:application/json;bad, */\n',
      expected: ['2 custom-property --angle', '3 class a', '3 class b', '3 custom-property --c'],
    },
    'theme.less': {
      source:
        '@gap: 4px;\n@wide : 1px;\n.framed(@w: 1.5px) when (@w > 0) {\n  @in: 1;\n}\n.card, // .no\n.tile {\n  .framed(2px);\n  &-top { .card; }\n}\n.@{made} { top: 0; }\n@media @phone { #nav { top: 0; } }\n@page :first { margin: 0; }\n',
      expected: [
        '1 variable gap',
        '2 variable wide',
        '3 mixin framed',
        '4 variable framed > in (local)',
        '6 class card',
        '7 class tile',
        '9 class card-top',
        '9 class tile-top',
        '12 id nav',
      ],
    },
    'comments.less': {
      source: "//** Quotes: `'a`\n@a: url(//x/y); @b: '//'; @c: 1;\n// it's\n@d: 1;\n",
      expected: ['2 variable a', '2 variable b', '2 variable c', '4 variable d'],
    },
    'selector.css': { source: '.a) { top: 0 }\n', expected: 'rejected' },
  },
})
