import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { digest } from '../../system/files/hash.js'
import { loadCorpus } from '../load.js'
import { ECOSYSTEMS } from './ecosystem.js'
import { PROJECTS, TRUTH_VERSION } from './projects.js'
import { manifests } from './source.js'

test.each(ECOSYSTEMS)('%s has five or more dependencies, and its files state each name and version', (ecosystem) => {
  const { files, required, optional } = PROJECTS[ecosystem]
  const text = Object.values(files).join('\n')
  expect(required.length).toBeGreaterThanOrEqual(5)
  for (const { name, version = '' } of [...required, ...optional]) {
    for (const part of [...name.split(':'), version]) expect(text).toContain(part)
  }
})

test('the bytes and the truth change only with a new version', async () => {
  const corpus = await loadCorpus([manifests()], ['**'], testContext({ cacheDir: folderWith() }))
  const truth = Object.values(PROJECTS).map(({ required, optional, neutral }) => [
    ...[required, optional].map((list) => list.map(({ trap: _, written: __, ...rest }) => rest)),
    neutral,
  ])
  expect({ version: TRUTH_VERSION, bytes: corpus.version, truth: digest(truth) }).toMatchInlineSnapshot(`
    {
      "bytes": "58e129a27fb4",
      "truth": "8f31ad73958a",
      "version": "1.0.0",
    }
  `)
})

test('writes only the chosen ecosystems', async () => {
  const folder = await manifests({ ecosystems: ['go', 'npm', 'go'] }).locate(testContext({ cacheDir: folderWith() }))
  expect(readdirSync(folder).sort()).toEqual(['go', 'npm'])
})

test('refuses an unknown ecosystem, and none', () => {
  expect(() => manifests({ ecosystems: ['pip'] })).toThrow(/"pip"; expected one of .*"pypi"/)
  expect(() => manifests({ ecosystems: [] })).toThrow('expected at least one ecosystem')
})
