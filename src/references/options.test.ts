import { expect, test } from 'vitest'
import * as references from '../references.js'
import { factoryName, languageIds } from './catalog.js'

const factories = { ...references }

test.for(languageIds().map(factoryName))('%s() takes `files` in place of its own globs', (name) => {
  expect(factories[name]({ files: ['bin/*', '**/*.other'] }).files).toEqual(['bin/*', '**/*.other'])
  expect(() => factories[name]({ file: ['bin/*'] })).toThrow(`${name}() options: unknown key: "file"`)
})

test.for([
  ['**/*.rake', 'files is "**/*.rake"; expected an array of globs'],
  [[], 'files is an array; expected an array of globs'],
  [['**/*.rb', '!vendor/**'], 'files[1] is "!vendor/**"; expected no leading `!`: leave files out with the source\'s `exclude`'],
])('`files: %j` is refused', ([files, message]) => {
  expect(() => references.ruby({ files })).toThrow(message)
})
