import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** The `yaml` package. A key's owner is the keys above it. */
export function yaml(): Reference {
  return {
    language: 'yaml',
    files: ['**/*.{yml,yaml}'],
    kinds: ['key', 'anchor'],
    members: ['key'],
    comment: '# %s',
    load: peerParser({
      packages: { yaml: '2' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).yamlParser(await peers.yaml.load()),
    }),
  }
}
