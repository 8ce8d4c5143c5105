import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orSkip, projectRoot, testContext } from '../../../../test/support/context.js'
import { dir } from '../../../corpus/dir.js'
import { ALSO } from '../../../model/definition.js'
import * as references from '../../../references.js'
import { perRepo } from '../../../tools/per-repo/population.js'
import { extractionTrack } from '../track.js'

const FACTORIES = new Map(Object.entries(references))
const CASES = JSON.parse(readFileSync(join(projectRoot, 'fixtures/reported/expected.json'), 'utf8'))

const without = (test) => (right) => right.filter((each) => !test(each))
const changing = (names, change) => (right) => right.flatMap((each) => (names.includes(each.name) ? change(each) : each))
const isValue = ({ kind }) => ['constant', 'variable', 'field', 'property'].includes(kind)

/** What the tool in each report answered, the metrics that this must move, and what the suite needs in order to see it. */
const FAULTS = {
  'rust/consts_and_statics.rs': [
    without(({ kind }) => kind === 'constant' || kind === 'variable'),
    ['recall.variable', 'recall.field'],
  ],
  'c/macro_before_typedef.c': [
    changing(['pump_start'], (each) => ({ ...each, name: '(void)' })),
    ['recall.function', 'precision.function'],
  ],
  'c/ifdef_branches.c': [without(({ name }) => name === 'tank_check'), ['recall.function']],
  'cpp/out_of_line_method.cpp': [
    changing(['read'], (each) => ({ ...each, line: 3, endLine: 3 })),
    ['lines', 'spans'],
    { skip: { prototypes: (d) => d.tags.includes('prototype') } },
  ],
  'csharp/Properties.cs': [without(isValue), ['recall.field']],
  'kotlin/AnonymousObject.kt': [
    without(({ owner }) => owner === 'timedSprinkler'),
    ['recall.method'],
    { rules: { scope: 'all', also: ALSO } },
  ],
  'swift/Properties.swift': [without(isValue), ['recall.field']],
  'typescript/module_extension.mts': [() => undefined, ['files']],
  'typescript/const_listed_twice.ts': [changing(['share'], (each) => [each, { ...each, kind: 'constant' }]), ['duplicates']],
  'tsx/wrapped_component.tsx': [changing(['Dial', 'Badge'], (each) => ({ ...each, kind: 'constant' })), ['recall.function']],
  'ruby/chores.rake': [() => undefined, ['files'], { files: ['**/*.{rb,rake}'] }],
  'vue/ScriptSetup.vue': [without(({ line }) => line > 1), ['recall.prop', 'recall.function', 'recall.variable']],
  'dart/sealed_and_getters.dart': [without(({ name }) => name !== 'Rain'), ['recall.class', 'recall.method']],
}

/** The metrics that fall short of whole. */
function shortfalls({ metrics }) {
  return Object.keys(metrics).filter(
    (id) => !id.startsWith('recall-all') && !metrics[id].absent && metrics[id].count !== (metrics[id].of ?? 0),
  )
}

test('every reported fault that is not about a graph has its wrong answer here', () => {
  const isAboutGraph = (each) => /edge|import/.test(each.fault)
  expect(CASES.filter((each) => !isAboutGraph(each)).map(({ file }) => file)).toEqual(Object.keys(FAULTS))
})

test.for(CASES)(
  '$file: the right answer is whole, and the fault shows',
  async ({ file, language, right, companions }, { skip }) => {
    const [mistaken, moved, { files, ...options } = {}] = FAULTS[file] ?? [(same) => same, []]
    const answering = (listings) => perRepo(() => ({ ...companions, ...(listings && { [file]: listings }) }))
    const factory = FACTORIES.get(language.replace(/_(.)/, (_, letter) => letter.toUpperCase()))
    const track = extractionTrack({
      reference: factory(files && { files }),
      corpus: dir('fixtures/reported', { include: [file, ...Object.keys(companions ?? {})] }),
      rules: { also: ALSO },
      populations: { right: answering(right), wrong: answering(mistaken(right)) },
      ...options,
    })
    const session = await orSkip(skip, track.open(testContext()))
    try {
      const whole = await session.measure('right')
      expect([whole.findings, shortfalls(whole), whole.rejected]).toEqual([[], [], []])
      expect(shortfalls(await session.measure('wrong')).sort()).toEqual(moved.toSorted())
    } finally {
      await session.close()
    }
  },
)
