import { expect, test } from 'vitest'
import { npm } from '../src/corpus/npm.js'
import { python } from '../src/references/languages/python/reference.js'
import { ruby } from '../src/references/languages/ruby/reference.js'
import { extractionTrack } from '../src/tracks/extraction/track.js'
import { sigmapExtractor } from '../suites/tools/sigmap/load.js'
import { pythonRules, readPython } from '../suites/tools/sigmap/python.js'
import { readRuby, rubyRules } from '../suites/tools/sigmap/ruby.js'
import { orSkip, scoreOf } from './support/context.js'

// Each expected cause can be read in SigMap's source. The ranking knows nothing of it.
async function causesOf(skip, options, tool) {
  const { causes } = await orSkip(skip, scoreOf(extractionTrack({ ...options, populations: { tool } })))
  return causes.map(
    ({ metric, type, subject, limit }) =>
      `${metric}: ${subject}${limit ? ` cap of ${limit}` : type === 'cut off' ? ' cut off' : ''}`,
  )
}

test("finds that SigMap's regex tier loses multi-line signatures, and its place in make.py", async ({ skip }) => {
  const options = { reference: python(), corpus: npm('node-gyp@12.4.0'), ...pythonRules }
  expect(await causesOf(skip, options, sigmapExtractor('python', readPython))).toEqual([
    'recall.function: file cut off',
    'recall.method: file cut off',
    'recall.method: multi-line signature',
  ])
})

test("finds the cap of SigMap's AST tier", async ({ skip }) => {
  const corpus = npm('node-gyp@12.4.0', { include: 'gyp/pylib/gyp/{common,easy_xml,xcode_emulation}.py' })
  const options = { reference: python({ embedded: false }), corpus, ...pythonRules }
  const causes = await causesOf(skip, options, sigmapExtractor('python', readPython, { withPath: true }))
  expect(causes).toContain('recall.method: file cap of 30')
  expect(causes.filter((cause) => !cause.endsWith('file cap of 30'))).toEqual([])
})

test("finds SigMap's indented Ruby classes and lost suffixes", async ({ skip }) => {
  const options = { reference: ruby({ embedded: true }), corpus: npm('expo-modules-autolinking@59.0.5'), ...rubyRules }
  expect(await causesOf(skip, options, sigmapExtractor('ruby', readRuby))).toEqual(
    expect.arrayContaining([
      'recall.class: nested',
      'recall.module: nested',
      ...['?', '!', '='].map((suffix) => `recall.method: suffix ${suffix} lost`),
    ]),
  )
})
