import { expect, test } from 'vitest'
import { toolError } from '../../model/finding.js'
import { toolErrorLines } from './findings.js'

test.for([
  ['ran out of time after 10 s', true],
  ['Unexpected token', false],
])('the tool error "%s" names the option `timeout`: %s', ([message, isNamed]) => {
  const findings = [toolError('shop', message, 'shop.rb')]
  const text = toolErrorLines({ findings, metrics: { errors: { count: 1 } }, corpus: { sources: [{ name: 'shop' }] } }).join('\n')
  expect(text).toContain(message)
  expect(text.includes("raise the population's `timeout`")).toBe(isNamed)
})
