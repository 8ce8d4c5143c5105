import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** parse5, which builds the tree that a browser would. */
export function html(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{html,htm}'] } = referenceOptions(options, 'html')
  return {
    language: 'html',
    files,
    kinds: ['title', 'heading', 'id', 'anchor'],
    members: [],
    comment: '<!-- %s -->',
    load: peerParser({
      packages: { parse5: '7 || 8' },
      tier: 'de-facto',
      note: 'a tag that a browser drops defines nothing',
      open: async (peers) => (await import('./definitions.js')).htmlParser(await peers.parse5.load()),
    }),
  }
}
