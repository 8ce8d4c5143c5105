import { conformance } from '../../../../test/support/conformance.js'
import { astro } from './reference.js'

conformance('Astro', astro(), {
  fixture: 'astro/every_kind.astro',
  marked: 'astro/marked.astro',
  expected: [
    '3 type Base',
    '3 prop größe',
    '4 interface Props',
    '5 prop title',
    '7 prop class',
    '8 function load',
    '8 function load > inner (local)',
    '10 enum Mode',
    '11 module Types',
    '13 slot default',
    '14 slot header',
    '18 class Tabs',
    '19 method Tabs > select',
  ],
  tags: { select: ['client script'], load: ['async', 'not exported'] },
  broken: '---\nfunction broken( {\n---\n',
  version: /^0\.2\./,
  missing: { peer: '@astrojs/compiler-rs' },
  more: { 'no_frontmatter.astro': { source: '<script>function only() {}</script>', expected: ['1 function only'] } },
})
