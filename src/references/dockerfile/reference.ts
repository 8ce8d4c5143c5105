import type { Reference } from '../contract.js'
import { peerParser } from '../peer-parser.js'

/** dockerfile-ast, the parser of the Dockerfile language server. */
export function dockerfile(): Reference {
  return {
    language: 'dockerfile',
    files: ['**/{Dockerfile,Containerfile}', '**/{Dockerfile,Containerfile}.!(*dockerignore)', '**/*.{Dockerfile,dockerfile}'],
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
