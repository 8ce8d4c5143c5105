import { conformance } from '../../../../test/support/conformance.js'
import { html } from './reference.js'

conformance('HTML', html(), {
  fixture: 'html/every_kind.html',
  expected: [
    '2 title Maps & routes',
    '6 heading The size',
    '6 id größe',
    '8 id sign-in',
    '9 anchor top',
    '10 id later',
    '11 id plain',
    '12 id shape',
    '13 id once',
  ],
  tags: { 'sign-in': ['<form>', 'punctuation'], 'The size': ['<h1>', 'inline markup'] },
  broken: { never: 'the standard says how to recover from every error' },
  version: /^8\./,
  missing: { peer: 'parse5' },
  more: {
    'row.html': { source: '<tr id="row">\n<td id="cell">\n', expected: ['1 id row', '2 id cell'] },
    'deep.htm': { source: `${'<span>'.repeat(20_000)}<i id="deep">`, expected: ['1 id deep'] },
  },
})
