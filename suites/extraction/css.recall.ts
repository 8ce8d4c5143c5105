import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { css } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'css',
  extraction({
    profiles: ['full'],
    reference: css(),
    corpus: npm('bootstrap@5.3.9', { include: ['scss/**', 'dist/css/bootstrap.css'] }),
    skip: {
      // SigMap shows a sample of eight classes, and no other selector.
      'selectors and animations': ({ kind }) => ['class', 'id', 'placeholder', 'animation'].includes(kind),
      'outside :root': ({ tags }) => tags.includes('outside :root'),
    },
    populations: { extractor: sigmapExtractor('css', flatReaders.css), ctags: ctags() },
  }),
)
