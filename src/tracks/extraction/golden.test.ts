import { expect, test } from 'vitest'
import { nodeGyp, reactNative } from '../../../suites/corpora.js'
import { sigmapExtractor } from '../../../suites/tools/sigmap/load.js'
import { pythonRules, readPython } from '../../../suites/tools/sigmap/python.js'
import { readRuby, rubyRules } from '../../../suites/tools/sigmap/ruby.js'
import { orSkip, scoreOf } from '../../../test/support/context.js'
import { python } from '../../references/languages/python/reference.js'
import { ruby } from '../../references/languages/ruby/reference.js'
import { extractionTrack } from './track.js'

// The expected counts come from independent scripts, such as the one in bench/baseline.

test.for([false, true])('SigMap on node-gyp, with the embedded parser: %s', async (embedded, { skip }) => {
  const populations = { sigmap: sigmapExtractor('python', readPython) }
  const score = await orSkip(
    skip,
    scoreOf(extractionTrack({ reference: python({ embedded }), corpus: nodeGyp, ...pythonRules, populations })),
  )
  expect(score.metrics).toMatchObject({
    files: { count: 58, of: 58 },
    'recall.class': { count: 123, of: 123 },
    'recall.function': { count: 265, of: 269 },
    'recall.method': { count: 449, of: 515 },
  })
  expect(score.skipped.private.kinds).toEqual({ function: 233, method: 199 })
})

test.for([false, true])('SigMap on react-native, with the embedded parser: %s', async (embedded, { skip }) => {
  const populations = { sigmap: sigmapExtractor('ruby', readRuby) }
  const score = await orSkip(
    skip,
    scoreOf(extractionTrack({ reference: ruby({ embedded }), corpus: reactNative, ...rubyRules, populations })),
  )
  expect(score.metrics).toMatchObject({
    files: { count: 19, of: 19 },
    'recall.class': { count: 12, of: 14 },
    'recall.module': { count: 4, of: 4 },
    'recall.method': { count: 220, of: 236 },
  })
})
