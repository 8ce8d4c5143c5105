import { conformance } from '../../../../test/support/conformance.js'
import { yaml } from './reference.js'

conformance('YAML', yaml(), {
  fixture: 'yaml/every_kind.yaml',
  marked: 'yaml/marked.yaml',
  expected: [
    '2 key base',
    '2 anchor shared',
    '3 key base > größe',
    '4 key a b',
    '4 key a b > on',
    '4 key a b > 0x10',
    '5 key jobs',
    '6 key jobs > build',
    '8 key jobs.build > steps',
    '9 key jobs.build.steps > run',
    '11 key image',
    '13 key second',
  ],
  tags: { 'a b': ['quoted'], on: ['flow style'], run: ['in a sequence'] },
  topLevel: ['base', 'shared', 'größe', 'a b', 'on', '0x10', 'jobs', 'build', 'image', 'second'],
  broken: 'a: [1\nb: 2\n',
  version: /^2\./,
  missing: { peer: 'yaml' },
  more: {
    'twice.yml': { source: 'a: 1\na: 2\n', expected: 'rejected' },
    'tagged.yml': { source: 'a: !Ref b\n', expected: ['1 key a'] },
  },
})
