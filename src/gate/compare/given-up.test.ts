import { beforeEach, describe, expect, test } from 'vitest'
import { accepting, edited, recorded, updated, verdicts } from '../../../test/support/measurements.js'
import { scoreOn, toy } from '../../../test/support/toy.js'
import { reportSchema } from '../../model/report.js'
import { buildReport } from '../../report/build.js'
import { wordVerdict } from '../../report/messages/verdict.js'
import { perFile } from '../../tools/per-file/population.js'
import { audit } from '../floors/audit.js'
import { judgeAgainstFloors } from '../verdict/against-floors.js'
import { judgeAgainstPrevious } from '../verdict/against-previous.js'
import { judgeAgainstReport } from '../verdict/against-report.js'

// Each line is a kind, a name and perhaps a tag. Plain, constant and destructured variables are three forms.
const parse = ({ source }) =>
  source.split('\n').map((text, index) => {
    const [kind, name, ...tags] = text.split(' ')
    return { name, kind, line: index + 1, tags, ...(kind === 'variable' && { also: kind }) }
  })
const reference = toy({ also: ['variable'], load: async () => ({ name: 'toy', version: '1.0', tier: 'own', parse }) })
const PLAIN = 'class A\nfunction f\nvariable x'
const SOURCE = `${PLAIN}\nvariable MAX constant\nvariable a destructured\nvariable b destructured`

async function measure(leftOut, { source = SOURCE, change = (each) => each } = {}) {
  const tool = perFile((file) => parse(file).flatMap((each) => (leftOut.includes(each.name) ? [] : change(each))))
  const score = await scoreOn({ 'a.toy': source }, tool, { reference })
  return { ...score, suite: 'toy', population: 'mine', track: 'extraction' }
}

const checks = ['recall.variable']
const loosened = (base, branch) =>
  audit(base, branch).loosened.flatMap(({ metric, code, reason, isTradeOff }) =>
    metric === 'lines' ? [] : [[code, reason, isTradeOff]],
  )
let before
let stored

beforeEach(async () => {
  before = await measure(['a', 'b'])
  stored = recorded(before)
})

describe.for([
  ['alone', ['a', 'b', 'MAX']],
  ['as it takes up a larger one', ['MAX']],
])('a form that the tool gives up %s', ([, leftOut]) => {
  let now
  beforeEach(async () => {
    now = await measure(leftOut)
  })

  test('fails with no finding and the same share, also after -u, and is named', () => {
    expect([now.findings, now.metrics['recall.variable'].count]).toEqual([[], now.metrics['recall.variable'].of])
    expect(verdicts(now, updated(stored, now), { checks })).toEqual(['claims less'])
    const { message } = wordVerdict(judgeAgainstFloors(now, stored), 'recall.variable', false)
    expect(message).toContain('The tool no longer covers a whole form of definition:\n  a.toy:4  MAX\n')
  })

  test('is a trade-off for accept and for a reviewer', () => {
    expect(accepting(stored, now, { reason: 'too slow' })).toEqual(['lost form'])
    expect(accepting(stored, now, { lower: true })).toEqual(['lost form'])
    const accepted = updated(accepting(stored, now, { reason: 'too slow', lower: true }), now)
    expect(verdicts(now, accepted, { checks })).toEqual(['passed'])
    expect(loosened(stored, accepted)).toEqual([['holds less', 'too slow', true]])
    expect(audit(stored, accepted).differences[0].figures.map(({ metric }) => metric)).toContain('recall.variable')
    expect(loosened(stored, recorded(now))).toEqual([['holds less', undefined, false]])
  })

  test('is a regression in a release, and between two written reports', () => {
    const written = (measurement) =>
      reportSchema.parse(buildReport({ profile: 'fast', environment: {}, measured: [{ measurement }], unmeasured: [] }))
    expect(judgeAgainstPrevious(now, before).comparison.regressions.map(({ metric }) => metric)).toEqual(checks)
    expect(judgeAgainstReport(written(now), written(before)).verdict).toBe('regressed')
  })
})

test('to take up a form is no loss', async () => {
  const now = await measure([])
  expect(verdicts(now, stored, { checks })).toEqual(['passed'])
  expect(loosened(stored, updated(stored, now))).toEqual([])
})

test('a form that is given up as the corpus changes is named, and needs a reason', async () => {
  const now = await measure(['a', 'b', 'MAX'], { source: `${SOURCE}\nvariable y` })
  expect(wordVerdict(judgeAgainstFloors(now, stored), 'recall.variable', false).message).toContain('a.toy:4  MAX')
  expect(accepting(stored, now)).toEqual(['lost form'])
  expect(loosened(stored, accepting(stored, now, { reason: 'why' }))).toEqual([['holds less', 'why', false]])
  expect(loosened(stored, recorded(now))).toEqual([['holds less', undefined, false]])
})

test('a form that leaves the corpus is no loss, and is still held when it comes back', async () => {
  const without = accepting(stored, await measure([], { source: PLAIN }))
  expect(loosened(stored, without)).toEqual([])
  expect(loosened(without, accepting(without, before))).toEqual([])
  expect(accepting(without, await measure(['a', 'b', 'MAX']))).toEqual(['lost form'])
})

test('lines that are given up for classes do not hide behind a new miss', async () => {
  const now = await measure(['x'], { change: (each) => (each.kind === 'class' ? { ...each, line: undefined } : each) })
  expect(verdicts(now, recorded(await measure([])), { checks: ['lines'] })).toEqual(['claims less'])
})

test('an upgrade that takes a form away is ours if the answers are the same, and else held against the tool', async () => {
  const older = (floors) => edited(floors, (set) => Object.assign(set.scoring, { mine: set.scoring.mine - 1 }))
  const now = await measure(['a', 'b', 'MAX'])
  const sameAnswers = { ...now, answers: before.answers }
  expect(verdicts(now, older(stored), { checks })).toEqual(['claims less'])
  expect(verdicts(sameAnswers, older(stored), { checks })).toEqual(['passed'])
  const upgraded = updated(older(stored), sameAnswers)
  expect([verdicts(sameAnswers, upgraded, { checks }), loosened(older(stored), upgraded)]).toEqual([['passed'], []])
})
