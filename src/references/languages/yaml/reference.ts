import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** The `yaml` package. A key's owner is the keys above it. */
export function yaml(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{yml,yaml}'] } = referenceOptions(options, 'yaml')
  return {
    language: 'yaml',
    files,
    kinds: ['key', 'anchor'],
    members: ['key'],
    comment: '# %s',
    conventions: { openEnded: true },
    load: peerParser({
      packages: { yaml: '2' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).yamlParser(await peers.yaml.load()),
    }),
  }
}
