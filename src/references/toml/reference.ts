import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** toml-eslint-parser, reading TOML 1.1. A dotted name is one definition. */
export function toml(): Reference {
  return {
    language: 'toml',
    files: ['**/*.toml'],
    kinds: ['table', 'key'],
    members: ['key'],
    comment: '# %s',
    load: peerParser({
      packages: { 'toml-eslint-parser': '1' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).tomlParser(await peers['toml-eslint-parser'].load()),
    }),
  }
}
