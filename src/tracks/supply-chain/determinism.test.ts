import { expect, test } from 'vitest'
import { compareExports } from './determinism.js'
import { readSbom } from './sbom.js'

const bom = ({ a = 'a', b = 'b', ...more } = {}) => ({
  bomFormat: 'CycloneDX',
  components: [
    { 'bom-ref': a, name: 'debug', version: '2.6.9' },
    { 'bom-ref': b, name: 'ms', version: '2.0.0' },
  ],
  dependencies: [{ ref: a, dependsOn: [b] }],
  ...more,
})
const compare = (first, second) => compareExports(readSbom(JSON.stringify(first)), readSbom(JSON.stringify(second)))

test('the same bytes are identical, and other white space is not', () => {
  expect(compare(bom(), bom()).level).toBe('identical')
  expect(compareExports(readSbom(JSON.stringify(bom())), readSbom(`\uFEFF${JSON.stringify(bom(), null, 2)}\r\n`))).toEqual({
    level: 'equivalent',
    paths: ['(white space or the order of keys)'],
    contentPaths: [],
  })
})

test('random identifiers and another order are equivalent', () => {
  const shuffled = bom({ a: 'x', b: 'y' })
  shuffled.components.reverse()
  expect(compare(bom(), shuffled)).toMatchObject({
    level: 'equivalent',
    paths: ['components[*] (order)', 'components[*].bom-ref', 'dependencies[*].dependsOn[*]', 'dependencies[*].ref'],
  })
})

test('the stamps of SPDX are equivalent', () => {
  const spdx = (stamp) => ({
    spdxVersion: 'SPDX-2.3',
    documentNamespace: stamp,
    creationInfo: { created: stamp },
    packages: [{ SPDXID: 'SPDXRef-1', name: 'ms', annotations: [{ annotationDate: stamp }] }],
  })
  expect(compare(spdx('1'), spdx('2'))).toMatchObject({
    level: 'equivalent',
    paths: ['creationInfo.created', 'documentNamespace', 'packages[*].annotations[*].annotationDate'],
  })
})

test('a changed version is different, at that path alone', () => {
  const changed = bom({ serialNumber: 'new' })
  changed.components[1].version = '2.1.3'
  expect(compare(bom(), changed)).toMatchObject({ level: 'different', contentPaths: ['components[*].version'] })
})

test('swapped versions and a reversed link are different, though every value is still there', () => {
  const swapped = bom()
  swapped.components[0].version = '2.0.0'
  swapped.components[1].version = '2.6.9'
  expect(compare(bom(), swapped).level).toBe('different')
  expect(compare(bom(), bom({ dependencies: [{ ref: 'b', dependsOn: ['a'] }] }))).toMatchObject({
    level: 'different',
    contentPaths: ['dependencies[*].dependsOn[*]', 'dependencies[*].ref'],
  })
})
