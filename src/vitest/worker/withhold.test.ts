import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, scoreOf, testContext } from '../../../test/support/context.js'
import { track } from '../../../test/support/git.js'
import { toy } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { SOURCE_LINE_COLUMN } from '../../model/measurement.js'
import { perFile } from '../../tools/per-file/population.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { withoutQuotes } from './quotes.js'
import { withheld } from './withhold.js'

const FILES = {
  'code/tracked.toy': 'class A',
  'code/new.toy': 'class B',
  'vendor/private.toy': 'class C',
  'written/a.toy': 'class D',
}

test.skipIf(process.platform === 'win32')(
  'only generated code and tracked files are quoted, or with `none` nothing',
  async ({ skip }) => {
    const root = folderWith(FILES)
    symlinkSync('new.toy', join(root, 'code/link.toy'))
    await track(skip, root, 'code/tracked.toy', 'code/link.toy')
    await track(skip, join(root, 'vendor'), 'private.toy')
    const corpus = [dir('code'), dir('vendor'), { ...dir('written'), generated: true }]
    const sources = []
    const context = testContext({ root, onSource: (source) => sources.push(source) })
    const score = await scoreOf(
      extractionTrack({ reference: toy(), corpus, populations: { tool: perFile(() => []) } }),
      'tool',
      context,
    )
    const measurement = {
      ...score,
      rejected: ['new.toy', 'tracked.toy'].map((file) => ({ source: 'code', file, reason: 'syntax error', message: 'near "B"' })),
      tables: [{ title: 'Samples', columns: ['name', SOURCE_LINE_COLUMN], rows: [['B', 'class B']] }],
    }
    const under = (embedding) => withheld({ measurements: [measurement] }, sources, embedding, root).measurements[0]
    const quoted = ({ findings }) => findings.flatMap(({ text }) => text ?? []).sort()
    expect(quoted(measurement)).toEqual(['class A', 'class B', 'class B', 'class C', 'class D'])
    expect([quoted(under('tracked')), quoted(under('none'))]).toEqual([['class A', 'class D'], []])
    const { findings, rejected, tables } = under('tracked')
    expect([findings.length, rejected.map(({ message }) => message), tables[0].rows]).toEqual([
      5,
      [undefined, 'near "B"'],
      [['B']],
    ])
  },
)

test("a tool's message keeps its own words, and loses the lines that it quotes", () => {
  const file = join(folderWith({ 'a.py': '\uFEFFdef pay(card):\r\n    token = "s3cret-value"\r\n    else:\r\n' }), 'a.py')
  const messages = [
    'a.py:1 | def pay(card):\n  ^ else: here',
    'bad line: token = "s3cr…',
    JSON.stringify('token = "s3cret-value"'),
    'no',
  ]
  expect(withoutQuotes(messages, [file])).toEqual([
    'a.py:1 | [source]\n  ^ else: here',
    'bad line: [source]…',
    '"[source]"',
    'no',
  ])
})

test('what `explain` shows has no private line either', () => {
  const root = folderWith({ 'a.py': 'def pay(key="s3cret"):\n' })
  const sources = [{ name: 'lib', root, files: [{ path: 'a.py', absolutePath: join(root, 'a.py') }] }]
  const definitions = [{ name: 'pay', text: 'def pay(key="s3cret"):', detail: 'listed as def pay(key="s3cret")' }]
  const error = 'cannot parse def pay(key="s3cret"):'
  expect(withheld({ explanations: [{ source: 'lib', file: 'a.py', error, definitions }] }, sources, 'tracked', root)).toEqual({
    explanations: [
      {
        source: 'lib',
        file: 'a.py',
        error: 'cannot parse [source]',
        definitions: [{ name: 'pay', detail: 'listed as [source]' }],
      },
    ],
  })
  expect(withheld({ steps: [{ title: 'undo a.py', diff: '-def pay(key="s3cret"):', error }] }, sources, 'tracked', root)).toEqual(
    {
      steps: [{ title: 'undo a.py', error: 'cannot parse [source]' }],
    },
  )
})
