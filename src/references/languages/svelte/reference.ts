import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { componentReference } from '../component/framework.js'

/** Svelte 5's own parser, which also reads Svelte 3 and 4, with TypeScript for the scripts. */
export function svelte(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.svelte'] } = referenceOptions(options, 'svelte')
  return componentReference({
    language: 'svelte',
    files,
    kinds: ['prop', 'reactive', 'snippet'],
    comment: '<!-- %s -->',
    name: 'svelte',
    package: 'svelte',
    range: '5',
    async load(peer, typescript) {
      const [compiler, { parseSvelte }] = await Promise.all([
        peer.load<typeof import('svelte/compiler')>('/compiler'),
        import('./definitions.js'),
      ])
      return ({ source }) => parseSvelte(compiler, typescript, source)
    },
  })
}
