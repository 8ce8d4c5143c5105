import { conformance } from '../../../../test/support/conformance.js'
import { toml } from './reference.js'

conformance('TOML', toml(), {
  fixture: 'toml/every_kind.toml',
  marked: 'toml/marked.toml',
  expected: [
    '1 key title',
    '4 table package',
    '5 key package > größe',
    '6 key package > lints.workspace',
    '7 table target.cfg(unix).dependencies',
    '8 key target.cfg(unix).dependencies > libc',
    '8 key target.cfg(unix).dependencies.libc > version',
    '9 table bin',
    '10 key bin > paths',
    '10 key bin.paths > to',
    '11 table bin',
  ],
  tags: { bin: ['array'], libc: ['inline table'], version: ['in an inline table'], größe: ['quoted'] },
  broken: '[package\n',
  version: /^1\./,
  missing: { peer: 'toml-eslint-parser' },
  more: { 'twice.toml': { source: 'a = 1\na = 2\n', expected: 'rejected' } },
})
