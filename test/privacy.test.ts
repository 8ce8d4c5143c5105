import { join } from 'node:path'
import { expect, test } from 'vitest'
import { walkTree } from '../src/system/files/tree.js'
import { carriedBy } from '../src/vitest/carried.js'
import { config } from './support/project.js'
import { extractor, names, shop, suite } from './support/shop.js'

const ruby = (word) => `class Shop\n  def lost(key = "${word}"); end\n  def kept; end\nend\n`

// Keeps the tests' meta, which a blob holds too, but packed.
const META_REPORTER = `import { writeFileSync } from 'node:fs'
export default class { onTestRunEnd([module]) { writeFileSync('meta.json', JSON.stringify([...module.children.allTests()].map((test) => test.meta()))) } }`

test('in CI nothing that a failing run writes has a line of an untracked corpus, unless it is asked for', async () => {
  const populations = "mine: perFile(extract), fussy: perFile(({ source }) => { throw new Error('cannot read ' + source) })"
  const app = shop({
    'corpus/shop.rb': ruby('s3cret'),
    'corpus/broken.rb': 'def broken(key = "s3cret" 1\n',
    ...Object.fromEntries(names(1, 30).map((name) => [`corpus/${name}.rb`, ''])),
    'mine/shop.rb': ruby('public-word'),
    'extract.js': extractor(),
    'shop.recall.js': suite({ corpus: "[dir('corpus'), dir('mine')]" }),
    'meta-reporter.js': META_REPORTER,
  })
  await app.git('init', '--quiet')
  await app.git('add', 'mine')
  const recorded = await app.vitest(['-u'])
  expect(recorded.exitCode, recorded.all).toBe(0)
  app.write({
    'extract.js': extractor(['lost']),
    'shop.recall.js': suite({ corpus: "[dir('corpus'), dir('mine')]", populations }),
  })

  const everythingWritten = async () => {
    const reporters = ['default', 'github-actions', 'blob', 'junit', 'json', './meta-reporter.js'].map(
      (name) => `--reporter=${name}`,
    )
    const files = ['blob', 'junit', 'json'].map((name) => `--outputFile.${name}=reports/vitest.${name}`)
    const env = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(app.root, 'reports/summary.md') }
    const { exitCode, all } = await app.vitest([...reporters, ...files], env)
    expect(exitCode).toBe(1)
    const reports = [...walkTree(join(app.root, 'reports'))].filter(({ entry }) => entry.isFile())
    const texts = Object.fromEntries(reports.map(({ path }) => [path, app.read(`reports/${path}`)]))
    return { ...texts, log: all, meta: JSON.stringify(app.json('meta.json').map((meta) => carriedBy(meta, app.root))) }
  }
  const holding = (texts, word) => Object.keys(texts).filter((name) => texts[name].includes(word))

  const byDefault = await everythingWritten()
  expect(holding(byDefault, 's3cret')).toEqual([])
  expect(holding(byDefault, 'public-word')).toEqual(expect.arrayContaining(['recall.html', 'recall.json', 'meta']))
  expect(byDefault['recall.md'].match(/source lines are withheld/g)).toHaveLength(1)
  for (const name of ['log', 'summary.md']) expect(byDefault[name]).toContain('Shop.lost')

  app.write({ 'vitest.config.js': config({ embedSource: true }) })
  const places = ['log', 'meta', 'recall.html', 'recall.json', 'recall.md', 'vitest.blob', 'vitest.json', 'vitest.junit']
  expect(holding(await everythingWritten(), 's3cret')).toEqual(expect.arrayContaining(places))
})
