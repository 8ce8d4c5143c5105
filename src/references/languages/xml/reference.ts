import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** libxml2, as WebAssembly. */
export function xml(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.xml'] } = referenceOptions(options, 'xml')
  return {
    language: 'xml',
    files,
    kinds: ['root', 'id', 'name'],
    members: [],
    comment: '<!-- %s -->',
    load: peerParser({
      packages: { 'libxml2-wasm': '0.7' },
      tier: 'de-facto',
      note: 'no schema is read',
      open: async (peers) => (await import('./definitions.js')).xmlParser(await peers['libxml2-wasm'].load()),
    }),
  }
}
