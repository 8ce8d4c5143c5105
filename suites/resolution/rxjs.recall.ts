import { describe } from 'vitest'
import { npm, resolution } from 'vitest-recall'
import { scip } from 'vitest-recall/references'
import { lspDefinitions } from 'vitest-recall/tools'
import { nameLookup } from '../tools/name-lookup.js'

const rxjs = {
  reference: scip({ run: ['scip-typescript', 'index', '--no-progress-bar', 'src/tsconfig.base.json'] }),
  corpus: npm('rxjs@7.8.2', { include: 'src/**/*.ts' }),
}

describe('rxjs', resolution({ ...rxjs, populations: { 'name-lookup': nameLookup } }))

// The compiler against its own index: near the most that any tool can score.
describe(
  'rxjs-language-server',
  resolution({
    ...rxjs,
    profiles: ['full'],
    populations: {
      'typescript-language-server': lspDefinitions({
        command: 'typescript-language-server',
        args: ['--stdio'],
        timeout: 30_000,
        initializationOptions: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } },
      }),
    },
  }),
)
