import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { componentReference } from '../component/framework.js'

/** Vue's own compiler on single-file components, with TypeScript for their scripts. */
export function vueSfc(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.vue'] } = referenceOptions(options, 'vueSfc')
  return componentReference({
    language: 'vue_sfc',
    files,
    kinds: ['component', 'prop', 'emit', 'slot'],
    comment: '<!-- %s -->',
    name: 'vue',
    package: '@vue/compiler-sfc',
    range: '^3.4',
    async load(peer, typescript) {
      const [vue, { parseVue }] = await Promise.all([
        peer.load<Pick<typeof import('@vue/compiler-sfc'), 'parse'>>(),
        import('./definitions.js'),
      ])
      return (file) => parseVue(vue.parse, typescript, file)
    },
  })
}
