import { conformance } from '../../../../test/support/conformance.js'
import { markdown } from './reference.js'

conformance('Markdown', markdown(), {
  fixture: 'markdown/every_kind.md',
  expected: [
    '4 heading Größe',
    '11 heading Größe > Two lines',
    '15 heading Größe.Two lines > The `run()` *call*',
    '22 heading Größe > Last',
  ],
  tags: { 'Two lines': ['underlined'], 'The `run()` *call*': ['in a list or quote'] },
  broken: { never: 'any text is a CommonMark document' },
  version: /^0\.31\./,
  missing: { peer: 'commonmark' },
  more: { 'rules.md': { source: '---\n\n# Between rules\n\n---\n', expected: ['3 heading Between rules'] } },
})
