import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { protobuf } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'protobuf',
  extraction({
    profiles: ['full'],
    reference: protobuf(),
    corpus: npm('google-proto-files@5.0.3', { include: 'google/{api,bigtable,longrunning,pubsub,rpc,spanner,type}/**' }),
    // SigMap gives no owners.
    rules: { match: 'name' },
    skip: { 'fields and values': ({ kind }) => ['field', 'extension', 'enum-value'].includes(kind) },
    populations: { extractor: sigmapExtractor('protobuf', flatReaders.protobuf), ctags: ctags() },
  }),
)
