import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** commonmark.js, the reference implementation. It has no `comment`, since nothing may come before front matter. */
export function markdown(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{md,markdown}'] } = referenceOptions(options, 'markdown')
  return {
    language: 'markdown',
    files,
    kinds: ['heading'],
    members: [],
    conventions: { openEnded: true },
    load: peerParser({
      packages: { commonmark: '0.31' },
      tier: 'own',
      note: 'CommonMark, with headings named as they are written',
      open: async (peers) => (await import('./definitions.js')).markdownParser(await peers.commonmark.load()),
    }),
  }
}
