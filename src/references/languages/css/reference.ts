import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** PostCSS, for CSS, SCSS and Less. */
export function css(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{css,scss,less}'] } = referenceOptions(options, 'css')
  return {
    language: 'css',
    files,
    kinds: ['class', 'id', 'custom-property', 'animation', 'variable', 'mixin', 'function', 'placeholder'],
    members: [],
    comment: '/* %s */',
    load: peerParser({
      packages: { postcss: '8', 'postcss-selector-parser': '7', 'postcss-scss': '4', 'postcss-less': '6' },
      tier: 'de-facto',
      note: 'names built by interpolation are not listed',
      open: async (peers) => (await import('./parser.js')).cssParser(peers),
    }),
  }
}
