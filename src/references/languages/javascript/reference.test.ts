import { expect, test } from 'vitest'
import { conformance, parseFiles } from '../../../../test/support/conformance.js'
import { javascript } from './reference.js'

conformance('JavaScript', javascript(), {
  fixture: 'javascript/every_kind.js',
  marked: 'javascript/marked.js',
  expected: ['1 class Lamp', '2 method Lamp > größe', '4 function glow', '7 function dim'],
  broken: 'class {\n',
  version: /^6\./,
  missing: { peer: 'typescript6' },
  more: { 'flow.js': { source: 'function typed(a: number) {}\ninterface Shape {}\n', expected: 'rejected' } },
})

test('tags a capitalised function that sets fields as a constructor', async () => {
  const source = 'function View() { this.a = 1 }\nfunction Panel() { return 1 }\nfunction reset() { this.a = 1 }\n'
  const { results } = await parseFiles(javascript(), { 'a.js': source })
  const tagged = results.get('a.js').filter(({ tags }) => tags?.includes('constructor function'))
  expect(tagged.map(({ name }) => name)).toEqual(['View'])
})

test('says where a function starts, if that is below its name', async () => {
  const source = 'const a =\n  () => {}\nconst b = () => {\n}\nx.c =\nx.d = function () {}\n'
  const { results } = await parseFiles(javascript(), { 'a.js': source })
  expect(Object.fromEntries(results.get('a.js').map(({ name, otherLines }) => [name, otherLines]))).toEqual({ a: [2], c: [6] })
})
