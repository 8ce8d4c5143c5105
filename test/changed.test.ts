import { expect, test } from 'vitest'
import { config, project } from './support/project.js'
import { extractor, handWritten, rubyClass, suite } from './support/shop.js'

const SCRIPT = "console.log(JSON.stringify({ file: 'shop.rb', name: 'Shop', kind: 'class' }))"
const alone = (title, populations) =>
  suite({ title, populations, corpus: `dir('corpus/${title}')` }).replace("import extract from './extract.js'", '')

test("--changed and related pick a suite by its tool, corpus or floors, and a program's suite always", async () => {
  const app = project({
    'vitest.config.js': config({ cacheDir: 'cache' }),
    '.gitignore': 'cache\nnode_modules\nreports',
    'corpus/url/shop.rb': rubyClass('Shop', 1, 2),
    'corpus/cmd/shop.rb': rubyClass('Shop', 1, 2),
    'entry.js': "export { default } from './extract.js'",
    'extract.js': extractor(),
    'tool.cjs': SCRIPT,
    'fn.recall.js': alone('url', 'mine: perFile(() => [])').replace('"url"', '"fn"').replace('corpus/url', 'corpus/cmd'),
    'url.recall.js': alone('url', "mine: perFile(new URL('./entry.js', import.meta.url))"),
    'cmd.recall.js': alone('cmd', "mine: command(process.execPath, ['tool.cjs'])"),
  })
  await app.git('init')
  await app.git('add', '.')
  await app.git('commit', '-m', 'Start')
  const picked = async () =>
    (await app.start([app.bin('vitest/vitest.mjs'), 'list', '--filesOnly', '--changed'])).stdout.match(/^\w+/gm).sort()
  const ran = ({ all }) => all.match(/^\w+(?=: extraction )/gm) ?? []
  const related = async (file) => ran(await app.start([app.bin('vitest/vitest.mjs'), 'related', '--run', file]))

  expect(await app.cli(['run', '--changed', 'HEAD'])).toMatchObject({ exitCode: 0, all: expect.stringContaining('none ran') })
  // Nothing is known of their inputs yet.
  app.write({ 'README.md': '' })
  expect(ran(await app.cli(['run', '--changed', 'HEAD']))).toEqual(['cmd', 'fn', 'url'])
  // Nor ever of a program's, which may import anything.
  expect(await picked()).toEqual(['cmd'])

  expect(await related('extract.js')).toEqual(['cmd', 'url'])
  app.write({ 'corpus/url/new.rb': '' })
  expect(await picked()).toEqual(['cmd', 'url'])
  app.remove('corpus/url/new.rb')
  app.write({ 'floors/fn.json': handWritten({ 'recall.class': 100 }) })
  expect(await picked()).toEqual(['cmd', 'fn'])
  app.remove('floors')

  // A commit that never ran here gives the tool a new input.
  app.write({ 'entry.js': "export { default } from './other.js'", 'other.js': extractor() })
  await app.git('add', '.')
  await app.git('commit', '-m', 'Move')
  app.write({ 'other.js': extractor(['m1']) })
  expect(await picked()).toEqual(['cmd', 'url'])
})
