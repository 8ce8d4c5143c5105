import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { graphql } from 'vitest-recall/references'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'graphql',
  extraction({
    profiles: ['full'],
    reference: graphql(),
    corpus: npm('@octokit/graphql-schema@16.0.0'),
    skip: { 'not a type or an operation': ({ kind }) => ['field', 'enum-value', 'directive'].includes(kind) },
    populations: { extractor: sigmapExtractor('graphql', flatReaders.graphql) },
  }),
)
