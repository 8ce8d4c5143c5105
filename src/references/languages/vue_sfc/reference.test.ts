import { conformance } from '../../../../test/support/conformance.js'
import { vueSfc } from './reference.js'

conformance('Vue', vueSfc(), {
  fixture: 'vue_sfc/every_kind.vue',
  marked: 'vue_sfc/marked.vue',
  expected: [
    '2 slot default',
    '4 slot header',
    '8 component Panel',
    '9 interface Base',
    '9 prop größe',
    '13 type Props',
    '14 prop aria-label',
    '18 emit open',
    '18 emit close',
    '20 prop modelValue',
    '21 prop count',
    '22 slot footer',
    '23 function toggle',
    '23 function toggle > inner (local)',
    '24 class Store',
    '24 method Store > load',
    '25 enum Mode',
    '26 module Types',
  ],
  tags: { größe: ['macro', 'typed'], default: ['unnamed'] },
  broken: '<script setup>\nfunction broken( {\n</script>\n',
  version: /^3\./,
  missing: { peer: '@vue/compiler-sfc' },
  more: {
    'options.vue': {
      source: [
        '<script>',
        'const shared = { size: Number }',
        'export default defineComponent({',
        "  props: { ...shared, title: { type: String, default: '' } },",
        "  emits: ['save'],",
        '  computed: { upper() {} },',
        '  methods: { submit: debounce(() => {}), imported },',
        '})',
        '</script>',
      ].join('\n'),
      expected: ['2 prop size', '4 prop title', '5 emit save', '6 method upper', '7 method submit'],
    },
    'runtime_macros.vue': {
      source: "<script setup>\ndefineOptions({ name: 'Field' })\ndefineProps(['value'])\ndefineEmits({ input: null })\n</script>",
      expected: ['2 component Field', '3 prop value', '4 emit input'],
    },
    'date-picker.vue': {
      source: '<template><p /></template>',
      expected: [],
      debatable: ['1 component date-picker', '1 component DatePicker'],
    },
    'Named.vue': {
      source: "<script setup>\ndefineOptions({ name: 'Named' })\n</script>",
      expected: ['2 component Named'],
      debatable: ['2 field name'],
    },
    'circular.vue': {
      source: '<script setup lang="ts">\ntype A = A & { a: 1 }\nconst b = { ...b }\ndefineProps<A>()\ndefineEmits(b)\n</script>',
      expected: ['2 type A', '2 prop a'],
    },
    'unclosed_tag.vue': { source: '<template><div></template>', expected: 'rejected' },
    'coffee.vue': { source: '<script lang="coffee">\na = 1\n</script>', expected: 'rejected' },
  },
})
