import { expect, test } from 'vitest'
import { withTraits } from './phrases.js'

test.for([
  ['a prototype', ['prototype', 'signature', 'static'], 'a prototype, static'],
  [undefined, ['prototype', 'signature'], 'prototype'],
  ['wrong owner', ['signature', 'generic'], 'wrong owner, no body, generic'],
])('the remark %s with the tags %j reads "%s"', ([remark, tags, text]) => {
  expect(withTraits(remark, tags)).toBe(text)
})
