import { expect, test } from 'vitest'
import { parseFiles } from '../../../test/support/conformance.js'
import { vueSfc } from '../../references/vue_sfc/reference.js'
import { DEFAULT_RULES, scoringOf } from './rules.js'
import { scoreFile } from './score-file.js'

const NAMED = "<script>\nexport default { name: 'Calendar' }\n</script>\n"

test.for([
  // The file, the name under which a tool lists its component, the outcome, and whether the listing is real.
  [NAMED, 'Calendar', ['found'], [true]],
  [NAMED, 'date-picker', ['found'], [true]],
  [NAMED, 'DatePicker', ['found'], [true]],
  [NAMED, 'Other', ['missed'], [false]],
  ['<template><p /></template>', 'DatePicker', [], []],
  ['<template><p /></template>', 'Other', [], [false]],
])('date-picker.vue of %j, listed as %s', async ([source, name, outcomes, real]) => {
  const { results } = await parseFiles(vueSfc(), { 'date-picker.vue': source })
  const scoring = scoringOf(vueSfc(), DEFAULT_RULES, {})
  const { judged, listed } = scoreFile('date-picker.vue', results.get('date-picker.vue'), [{ name, kind: 'component' }], scoring)
  expect(judged.map(({ outcome }) => outcome).filter((outcome) => outcome !== 'out of scope')).toEqual(outcomes)
  expect(listed.map((each) => each.real)).toEqual(real)
})
