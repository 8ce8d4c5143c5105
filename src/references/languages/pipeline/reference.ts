import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** GitHub's own parser of workflows and actions. */
export function pipeline(options: ReferenceOptions = {}): Reference {
  const { files = ['**/.github/workflows/*.{yml,yaml}', '**/action.{yml,yaml}'] } = referenceOptions(options, 'pipeline')
  return {
    language: 'pipeline',
    files,
    kinds: ['workflow', 'action', 'trigger', 'input', 'output', 'secret', 'job', 'step'],
    members: ['step'],
    comment: '# %s',
    load: peerParser({
      packages: { '@actions/workflow-parser': '^0.3.61' },
      tier: 'own',
      note: 'GitHub Actions only',
      open: async (peers) => (await import('./parser.js')).pipelineParser(peers['@actions/workflow-parser']),
    }),
  }
}
