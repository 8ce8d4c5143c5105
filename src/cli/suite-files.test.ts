import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../test/support/context.js'
import { likelyFiles } from './suite-files.js'

const FILES = {
  rust: "describe(\n  'Rust',\n  extraction({}))",
  rivals: 'describe.skip("rust rivals", extraction({}))',
  literal: "test('a', measure('shop', extraction({})).floor('mine', 'files'))",
  template: 'for (const id of ids) describe(`tools ${id}`, extraction({}))',
  computed: "describe('a' + name, extraction({}))",
  helper: "import { declareAll } from './all.js'\ndeclareAll()",
}

test.for([
  [['rust'], ['rust']],
  [
    ['rust-rivals', 'shop'],
    ['rivals', 'literal'],
  ],
  [['tools-go'], ['template', 'computed', 'helper']],
  [['other'], ['computed', 'helper']],
])('the suites %j are looked for in %j', ([ids, expected]) => {
  const root = folderWith(FILES)
  const files = Object.keys(FILES).map((name) => join(root, name))
  expect(likelyFiles(files, ids).map((file) => basename(file))).toEqual(expected)
})
