import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, projectRoot, testContext } from '../../../../test/support/context.js'
import { recorded } from '../../../../test/support/measurements.js'
import { dir } from '../../../corpus/dir.js'
import { judgeAgainstFloors } from '../../../gate/verdict/against-floors.js'
import { verdictOf } from '../../../gate/verdict/judge.js'
import * as references from '../../../references.js'
import { perRepo } from '../../../tools/per-repo/population.js'
import { extractionTrack } from '../track.js'

const FACTORIES = new Map(Object.entries(references))
const IDENTITY = { suite: 'case', population: 'mine', track: 'extraction', scoring: 3 }
const CASES = JSON.parse(readFileSync(join(projectRoot, 'fixtures/definitions/cases.json'), 'utf8'))

/** Where each faulty answer must show: a metric with a finding, or after `-`, one that has none and counts less or turns absent. */
const SHOWS_IN = {
  'nested-namesake': ['recall.class', 'recall.method'],
  'namespace-namesake': ['recall.function'],
  'function-beside-method': ['recall.function'],
  overload: ['-recall.overload'],
  setter: ['-recall.overload'],
  assigned: ['-recall.assigned'],
  'exported-literal': ['-recall.assigned'],
  'field-and-constant': ['-recall.variable', '-recall.field'],
  local: ['recall.nested'],
  'call-as-definition': ['precision.function'],
  'comment-as-definition': ['precision.function'],
  'invented-kind': ['precision.enum'],
  'invented-constant': ['precision.variable'],
  'kinds-gone': ['-kinds'],
  'deleted-file': ['precision.function'],
  'junk-field-in-method': ['precision.field'],
}

test.for(CASES)('$id: $what', async ({ id, language, files, rules, right, faulty }, { skip }) => {
  const track = extractionTrack({
    reference: FACTORIES.get(language)(),
    corpus: dir(folderWith(files)),
    rules,
    populations: { right: perRepo(() => right), faulty: perRepo(() => faulty) },
  })
  const session = await orSkip(skip, track.open(testContext()))
  try {
    const before = await session.measure('right')
    expect([before.findings, before.rejected]).toEqual([[], []])
    if (!faulty) return
    const after = await session.measure('faulty')
    const withFindings = new Set(after.findings.map(({ metric }) => metric))
    const [stored, now] = [recorded({ ...IDENTITY, ...before }), { ...IDENTITY, ...after }]
    const judgement = judgeAgainstFloors(now, stored)
    const failing = [...Object.keys(after.metrics), 'nothing lost'].filter(
      (check) => verdictOf(judgement, check).status === 'failed',
    )
    const gone = failing.filter((each) => /^(recall\.|kinds)/.test(each) && !withFindings.has(each))
    expect(failing).not.toEqual([])
    expect([...withFindings, ...gone.map((each) => `-${each}`)]).toEqual(SHOWS_IN[id])
  } finally {
    await session.close()
  }
})
