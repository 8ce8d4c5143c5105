import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { cpp } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { cppSkips, readCpp } from '../tools/sigmap/cpp.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'cpp',
  extraction({
    profiles: ['full'],
    reference: cpp({ flags: ['-IReactCommon/yoga', '-std=c++20'] }),
    corpus: npm('react-native@0.86.3', { include: 'ReactCommon/yoga/yoga/{config,event,node,style}/**' }),
    skip: cppSkips,
    populations: { extractor: sigmapExtractor('cpp', readCpp), ctags: ctags({ args: ['--kinds-C++=+p'] }) },
  }),
)
