import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { html } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'html',
  extraction({
    profiles: ['full'],
    reference: html(),
    corpus: npm('npm@10.9.2', { include: 'docs/output/{configuring-npm,using-npm}/**' }),
    skip: {
      'headings and anchors': ({ kind }) => kind === 'heading' || kind === 'anchor',
      'id of the page or its head': ({ tags }) => tags.some((tag) => /^<(html|head|body|script|style|link|meta)>$/.test(tag)),
    },
    populations: { extractor: sigmapExtractor('html', flatReaders.html), ctags: ctags() },
  }),
)
