import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { ruby } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { expoAutolinking, rails, reactNative, sidekiq } from '../corpora.js'
import { sigmapExtractor, sigmapIndex } from '../tools/sigmap/load.js'
import { readRuby, rubyRules } from '../tools/sigmap/ruby.js'

const shared = { reference: ruby({ embedded: true }), corpus: [expoAutolinking, reactNative], ...rubyRules }
const sigmap = { extractor: sigmapExtractor('ruby', readRuby), index: sigmapIndex(readRuby) }

describe('ruby', extraction({ ...shared, populations: sigmap }))

describe('ruby rivals', extraction({ ...shared, profiles: ['full'], populations: { ctags: ctags() } }))

// It repeats SigMap's own page. It has no floors, since a ledger of its 35,000 findings is too long to review.
describe(
  'rails',
  extraction({ ...shared, profiles: ['rails'], corpus: [rails, sidekiq], populations: { ...sigmap, ctags: ctags() } }),
)
