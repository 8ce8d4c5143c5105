import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { typescriptReact } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readTypescriptReact, typescriptReactRules } from '../tools/sigmap/typescript_react.js'

describe(
  'typescript_react',
  extraction({
    profiles: ['full'],
    reference: typescriptReact(),
    corpus: npm('@tanstack/react-router@1.171.0', { include: 'src/**' }),
    ...typescriptReactRules,
    populations: {
      extractor: sigmapExtractor('typescript_react', readTypescriptReact),
      ctags: ctags({ args: ['--map-TypeScript=+.tsx'] }),
    },
  }),
)
