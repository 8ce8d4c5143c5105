import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** commonmark.js, the reference implementation. It has no `comment`, since nothing may come before front matter. */
export function markdown(): Reference {
  return {
    language: 'markdown',
    files: ['**/*.{md,markdown}'],
    kinds: ['heading'],
    members: [],
    load: peerParser({
      packages: { commonmark: '0.31' },
      tier: 'own',
      note: 'CommonMark, with headings named as they are written',
      open: async (peers) => (await import('./definitions.js')).markdownParser(await peers.commonmark.load()),
    }),
  }
}
