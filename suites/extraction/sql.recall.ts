import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { sql } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'sql',
  extraction({
    profiles: ['full'],
    reference: sql(),
    corpus: npm('@supabase/stripe-sync-engine@0.48.5'),
    skip: { 'columns and schemas': ({ kind }) => kind === 'column' || kind === 'schema' },
    populations: { extractor: sigmapExtractor('sql', flatReaders.sql), ctags: ctags() },
  }),
)
