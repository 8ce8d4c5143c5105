import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** dockerfile-ast, the parser of the Dockerfile language server. */
export function dockerfile(options: ReferenceOptions = {}): Reference {
  const {
    files = ['**/{Dockerfile,Containerfile}', '**/{Dockerfile,Containerfile}.!(*dockerignore)', '**/*.{Dockerfile,dockerfile}'],
  } = referenceOptions(options, 'dockerfile')
  return {
    language: 'dockerfile',
    files,
    kinds: ['stage', 'arg', 'env', 'label', 'port'],
    members: [],
    comment: '# %s',
    load: peerParser({
      packages: { 'dockerfile-ast': '0.7' },
      tier: 'de-facto',
      open: async (peers) => (await import('./definitions.js')).dockerfileParser(await peers['dockerfile-ast'].load()),
    }),
  }
}
