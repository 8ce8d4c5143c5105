import { expect, test } from 'vitest'
import { scoreListings } from '../../../../test/support/toy.js'
import { python } from '../../../references.js'

const label = { name: 'label', kind: 'method' }
const DEFINED = [
  { ...label, owner: 'Order.Meta', line: 3 },
  { ...label, owner: 'User.Meta', line: 6 },
  { name: 'Meta', kind: 'class', owner: 'User', line: 5 },
]
const [order, user, meta] = DEFINED

test.for([
  [[order, meta], 'missing method User.Meta.label', undefined],
  [
    [order, meta, { ...user, owner: 'Shop.Meta' }],
    'missing method User.Meta.label',
    'listed as method Shop.Meta.label, is in User.Meta',
  ],
  [[order, user, { ...meta, owner: 'Order' }], 'missing class Meta', 'listed as class Order.Meta, is in User'],
  [[order, user, { ...meta, name: 'Meta\u200b' }], 'missing class Meta', 'listed as class Meta<U+200B>'],
  [[...DEFINED, { ...user, line: 9 }], 'invented method Meta.label', 'the method User.Meta.label is at line 6'],
  [[...DEFINED, { ...meta, kind: 'function' }], 'invented function Meta', 'that line has the class Meta'],
  [[...DEFINED, { name: 'Meta', kind: 'function' }], 'invented function Meta', 'the class Meta is at line 5'],
])('where names look alike, a finding says what differs: %#', ([listed, finding, detail]) => {
  const { findings } = scoreListings(python(), DEFINED, listed)
  expect(findings.map((each) => [`${each.what} ${each.name}`, each.detail])).toEqual([[finding, detail]])
})
