import { componentReference } from '../component/framework.js'
import type { Reference } from '../contract.js'

/** Svelte 5's own parser, which also reads Svelte 3 and 4, with TypeScript for the scripts. */
export function svelte(): Reference {
  return componentReference({
    language: 'svelte',
    files: ['**/*.svelte'],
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
