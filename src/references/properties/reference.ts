import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** properties-file, which follows `java.util.Properties`. */
export function properties(): Reference {
  return {
    language: 'properties',
    files: ['**/*.properties'],
    kinds: ['key'],
    members: [],
    comment: '# %s',
    load: peerParser({
      packages: { 'properties-file': '5' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).propertiesParser(await peers['properties-file'].load('/parser')),
    }),
  }
}
