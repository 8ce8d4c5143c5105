import { expect, test } from 'vitest'
import { definitionsOf } from '../../suites/tools/ast-grep.js'

test.for([
  ['func (s *Stack[K, V]) Push(k K) {', 'Stack'],
  ['func (Größe) Push(int) {}', 'Größe'],
  ['func (*Stack) Push() {', 'Stack'],
  ['func Push(s *Stack) {', undefined],
])("ast-grep's signature %s gives the owner %s", ([signature, owner]) => {
  const range = { start: { line: 0 }, end: { line: 0 } }
  expect(definitionsOf({ name: 'Push', symbolType: 'method', signature, range })[0].owner).toBe(owner)
})
