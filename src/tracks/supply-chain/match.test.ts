import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ECOSYSTEMS } from '../../corpus/manifests/ecosystem.js'
import { hasVersion, matchRows } from './match.js'
import { rowOf } from './row.js'
import { truthOf } from './truth.js'

const truth = truthOf([...ECOSYSTEMS])
const row = (given) => rowOf(typeof given === 'string' ? { purl: given } : { name: given[0], version: given[1] })

function outcomes(...given) {
  const { listed, invented, duplicated } = matchRows(given.map(row), truth)
  return [
    ...[...listed].map(([known, each]) => `${hasVersion(each, known) ? 'right' : 'inexact'} ${known.name} ${known.version}`),
    ...invented.map(({ name }) => `invented ${name}`),
    ...duplicated.map(({ of }) => `duplicated ${of.name}`),
  ].sort()
}

test.each(
  [
    'pkg:npm/%40sindresorhus/is@5.6.0',
    'pkg:npm/%40sindresorhus%2Fis@5.6.0',
    'pkg:npm/@sindresorhus/is@5.6.0',
    'pkg:npm/jsonstream@1.3.5',
    'pkg:pypi/flask-sqlalchemy@3.1.1',
    'pkg:pypi/zope-interface@6.0.0',
    'pkg:golang/github.com/burntsushi/toml@1.3.2',
    'pkg:golang/github.com/docker/docker@v24.0.7%2Bincompatible',
    'pkg:golang/github.com/docker/docker@24.0.7',
    'pkg:maven/com.google.guava/guava@32.1.3-jre?type=jar',
    'pkg:maven/org.slf4j/slf4j-api@2.0.9',
    'pkg:gem/nokogiri@1.15.4-x86_64-linux',
    'pkg:gem/nokogiri@1.15.4?platform=x86_64-linux',
    'pkg:composer/symfony/finder@6.3.5',
    'pkg:swift/github.com/Alamofire/Alamofire.git/alamofire@5.8.1',
    'pkg:docker/library/node@20.10.0-alpine',
    'pkg:oci/static-debian12?repository_url=gcr.io/distroless/static-debian12&tag=nonroot',
    'pkg:generic/postgresql@13.2.24',
    'pkg:nuget/serilog@3.1.1.0',
    [['Alamofire', '5.8.1']],
    [['slf4j-api', '2.0.9']],
    [['requests[socks]', '==2.31.0']],
    [['docker.io/library/golang', '1.21.5']],
    [['registry.terraform.io/hashicorp/aws', '5.31.0']],
  ].map((each) => (typeof each === 'string' ? [each] : each)),
)('%j is only a spelling', (given) => {
  expect(outcomes(given)).toEqual([expect.stringMatching(/^right /)])
})

test.each([
  ['pkg:gem/rack@2.2.8', 'inexact rack 2.2.8.1'],
  ['pkg:npm/lodash@%5E4.17.21', 'inexact lodash 4.17.21'],
  ['pkg:npm/lodash', 'inexact lodash 4.17.21'],
  ['pkg:pub/sqflite_common@2.5.0', 'inexact sqflite_common 2.5.0+2'],
  ['pkg:npm/rack@2.2.8.1', 'invented rack'],
  ['pkg:npm/pad@1.3.0', 'invented pad'],
  ['pkg:golang/github.com/go-chi/chi@v5.0.11', 'invented github.com/go-chi/chi'],
  ['pkg:maven/org.example/guava@32.1.3-jre', 'invented org.example/guava'],
  ['pkg:docker/build@latest', 'invented build'],
])('%s is a fault: %s', (given, outcome) => {
  expect(outcomes(given)).toEqual([outcome])
})

test('the purl names the package, and the row and its purl must both have the right version', () => {
  const [[known, listed]] = matchRows([rowOf({ name: 'pad', version: '1.1.0', purl: 'pkg:npm/left-pad@1.3.0' })], truth).listed
  expect([known.name, hasVersion(listed, known)]).toEqual(['left-pad', false])
})

test('two installed versions are no duplicate, and one cannot stand in for the other', () => {
  expect(outcomes(['ms', '2.0.0'], ['ms', '2.1.3'])).toEqual(['right ms 2.0.0', 'right ms 2.1.3'])
  expect(outcomes(['ms', '2.0.0'], ['ms', '2.0.0'])).toEqual(['duplicated ms', 'right ms 2.0.0'])
  expect(outcomes(['lodash', '^4.17.0'], ['lodash', '4.17.21'])).toEqual(['duplicated lodash', 'right lodash 4.17.21'])
})

test('the project, its toolchain and its manifests count on neither side', () => {
  expect(outcomes('pkg:npm/sample-npm@1.0.0', 'pkg:golang/stdlib@1.21.99', ['go/go.mod'], ['/pypi/requirements.txt'])).toEqual([])
})

test('what a resolver adds where there is no lockfile is not invented, but what the manifest excludes is', () => {
  const resolved = [
    'pkg:maven/com.fasterxml.jackson.core/jackson-core@2.13.4',
    'pkg:maven/com.google.guava/failureaccess@1.0.1',
    'pkg:pypi/urllib3@2.1.0',
    'pkg:pypi/typing_extensions@4.9.0',
    'pkg:golang/golang.org/x/tools@v0.16.0',
    ['MarkupSafe', '2.1.3'],
  ]
  expect(outcomes(...resolved)).toEqual([])
  expect(outcomes('pkg:maven/com.google.code.findbugs/jsr305@3.0.2', 'pkg:npm/six@1.0.0')).toEqual([
    'invented com.google.code.findbugs/jsr305',
    'invented six',
  ])
})

test('a name with no purl belongs to one ecosystem', () => {
  for (const known of truth.packages) {
    expect(new Set(truth.identify(row([known.name])).map(({ ecosystem }) => ecosystem))).toEqual(new Set([known.ecosystem]))
  }
})

test('the order of the rows decides nothing, and no purl throws', () => {
  const pair = fc.tuple(fc.constantFrom('ms', 'lodash', 'other'), fc.constantFrom('2.0.0', '2.1.3', '4.17.21', '^1', undefined))
  const given = fc.array(
    fc.oneof(
      pair,
      fc.string().map((text) => `pkg:npm/${text}`),
    ),
  )
  fc.assert(
    fc.property(given, (rows) => {
      expect(outcomes(...rows.toReversed())).toEqual(outcomes(...rows))
    }),
    { seed: 6 },
  )
})
