import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** properties-file, which follows `java.util.Properties`. */
export function properties(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.properties'] } = referenceOptions(options, 'properties')
  return {
    language: 'properties',
    files,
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
