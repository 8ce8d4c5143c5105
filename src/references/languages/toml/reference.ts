import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** toml-eslint-parser, reading TOML 1.1. A dotted name is one definition. */
export function toml(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.toml'] } = referenceOptions(options, 'toml')
  return {
    language: 'toml',
    files,
    kinds: ['table', 'key'],
    members: ['key'],
    comment: '# %s',
    conventions: { openEnded: true },
    load: peerParser({
      packages: { 'toml-eslint-parser': '1' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).tomlParser(await peers['toml-eslint-parser'].load()),
    }),
  }
}
