import { conformance } from '../../../../test/support/conformance.js'
import { svelte } from './reference.js'

conformance('Svelte', svelte(), {
  fixture: 'svelte/every_kind.svelte',
  marked: 'svelte/marked.svelte',
  expected: [
    '7 interface Shape',
    '7 method Shape > area',
    '8 type Id',
    '9 enum Mode',
    '10 module Types',
    '13 prop größe',
    '13 prop label',
    '16 prop class',
    '17 reactive doubled',
    '18 reactive x',
    '18 reactive top',
    '21 function reset',
    '21 function reset > inner (local)',
    '22 class Store',
    '24 snippet row',
    '25 snippet row > cell (local)',
  ],
  tags: { class: ['export list'] },
  broken: '<script>\nfunction broken( {\n</script>\n',
  version: /^5\./,
  missing: { peer: 'svelte' },
  more: {
    'runes.svelte': {
      source:
        '<script lang="ts">\ntype Props = { a: 1; passed: 2 }\nlet { a, class: name = "", ...rest }: Props = $props()\n</script>',
      expected: ['2 type Props', '2 prop passed', '3 prop a', '3 prop class'],
    },
    'unclosed_block.svelte': { source: '{#if a}', expected: 'rejected' },
  },
})
