import { expect, test } from 'vitest'
import { conformance, outline, parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { protobuf } from './reference.js'

const proto3 = (text) => `syntax = "proto3";\n${text}\n`
const user = proto3('import "shared/money.proto";\nmessage Price { Money net = 1; }')
const money = proto3('message Money {}')
const price = ['3 field Price > net', '3 message Price']

conformance('Protocol Buffers', protobuf(), {
  fixture: 'protobuf/every_kind.proto',
  marked: 'protobuf/marked.proto',
  expected: [
    '3 package geo.v1',
    '6 message Route',
    '7 field Route > costs',
    '8 field Route > label',
    '9 oneof Route > end',
    '10 field Route > stop',
    '13 message Route > Stop',
    '14 enum Route.Stop > Side',
    '14 enum-value Route.Stop.Side > LEFT',
    '17 enum Mode',
    '18 enum-value Mode > WALK',
    '21 extension unit',
    '23 service Planner',
    '24 rpc Planner > Plan',
    '25 rpc Planner > Describe',
  ],
  tags: { Plan: ['streaming'], Describe: ['type from another package'] },
  asciiOnly: 'an identifier is made of ASCII letters, digits and _',
  broken: proto3('message Route {'),
  version: /^\d+\.\d+/,
  missing: protobuf({ command: 'no-such-protoc' }),
  more: {
    'api/shared/money.proto': { source: money, expected: ['2 message Money'] },
    'api/shop/price.proto': { source: user, expected: price },
    'group.proto': {
      source: 'syntax = "proto2";\nmessage Search {\n  repeated group Result = 1 { optional string url = 2; }\n}\n',
      expected: ['2 message Search', '3 message Search > Result', '3 field Search.Result > url'],
    },
  },
})

test('an import outside the folders above a file needs importRoots', async ({ skip }) => {
  const files = { 'vendor/shared/money.proto': money, 'api/price.proto': user }
  const resultWith = async (options) => (await orSkip(skip, parseFiles(protobuf(options), files))).results.get('api/price.proto')
  expect(await resultWith()).toEqual({ reason: 'unreadable', error: expect.stringMatching(/shared\/money\.proto.*importRoots/) })
  expect(outline(await resultWith({ importRoots: ['vendor'] }))).toEqual(price)
})

test('an error names the file by its path in the source', async ({ skip }) => {
  const { results } = await orSkip(skip, parseFiles(protobuf(), { 'api/bad.proto': proto3('message {') }))
  expect(results.get('api/bad.proto').error).toMatch(/^api\/bad\.proto:2:/)
})

test('refuses a misspelt option', () => {
  expect(() => protobuf({ importRoot: 'vendor' })).toThrow(/protobuf\(\) options.*importRoot/s)
})
