import { expect, test } from 'vitest'
import { suiteId } from './suite-id.js'

test.for([
  ['Python (AST tier)', 'python-ast-tier'],
  ['../../etc/passwd', 'etc-passwd'],
  ['C:\\Windows', 'c-windows'],
  ['De\u0301mo 地図', 'démo-地図'],
  ['C++', 'cpp'],
  ['C#', 'csharp'],
  ['vue_sfc', 'vue_sfc'],
])('%s is %s', ([title, id]) => {
  expect(suiteId(title)).toBe(id)
})

test.for(['', '../..', 'NUL', 'x'.repeat(300)])('a title that can name no file is refused: %#', (title) => {
  expect(() => suiteId(title)).toThrow('cannot name a floors file')
})
