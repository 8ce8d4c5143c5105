import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orSkip, projectRoot } from '../../../../test/support/context.js'
import { figures, scoreListings, scoreOn, toy } from '../../../../test/support/toy.js'
import { causeOf } from '../../../model/cause.js'
import { defineReference } from '../../../references/contract.js'
import { ruby } from '../../../references/languages/ruby/reference.js'
import { causeText } from '../../../report/messages/phrases.js'
import { command } from '../../../tools/command/population.js'
import { ctags } from '../../../tools/ctags/population.js'
import { perFile } from '../../../tools/per-file/population.js'
import { perRepo } from '../../../tools/per-repo/population.js'

const [picnic] = JSON.parse(readFileSync(join(projectRoot, 'fixtures/cases/signatures.json'), 'utf8'))

const defined = (name, line, facts) => ({ name, kind: 'function', line, ...facts })
const withDefinitions = (definitions) =>
  defineReference(toy({ load: async () => ({ name: 'toy', version: '1', tier: 'own', parse: () => definitions }) }))

test(picnic.what, async () => {
  const scoreOf = (answer) =>
    scoreOn(
      picnic.files,
      perRepo(() => answer),
      { reference: ruby() },
    )
  const right = await scoreOf(picnic.right)
  expect(right.findings).toEqual([])
  expect(figures(right)).toMatchObject({ parameters: '1/1', visibility: '1/1' })
  expect((await scoreOf(picnic.faulty)).findings).toMatchObject([
    {
      metric: 'parameters',
      what: 'wrong parameters of method',
      name: 'Picnic.pack',
      detail: 'listed as (basket, {}), is (basket, extras)',
    },
  ])
})

test('each metric is absent until both sides give it, and says which does not', () => {
  const signature = { parameters: ['a'], visibility: 'public' }
  const metricsOf = (facts, listed) => scoreListings(toy(), [defined('f', 1, facts)], [{ name: 'f', ...listed }]).metrics
  expect(metricsOf(signature, {})).toMatchObject({
    parameters: { absent: 'the tool gives no parameters' },
    visibility: { absent: 'the tool gives no visibility' },
  })
  expect(metricsOf({}, signature)).toMatchObject({
    parameters: { absent: 'the reference gives no parameters' },
    visibility: { absent: 'the reference gives no visibility' },
  })
})

test('with no lines, each overload is held to its own parameters', () => {
  const overloads = [defined('f', 1, { parameters: ['a'] }), defined('f', 2, { parameters: ['b', 'c'] })]
  const listed = (...lists) =>
    figures(
      scoreListings(
        toy(),
        overloads,
        lists.map((parameters) => ({ name: 'f', parameters })),
      ),
    ).parameters
  expect([listed('b, c', 'a'), listed('b, c'), listed('a', 'a')]).toEqual(['2/2', '1/1', '1/2'])
})

test.for([
  ['pub(crate)', 'internal', '1/1'],
  ['Package-Private', 'internal', '1/1'],
  ['protected internal', 'protected or internal', '1/1'],
  ['internal', 'private or internal', '1/1'],
  ['protected internal', 'protected', '0/1'],
  ['pub', 'internal', '0/1'],
  ['hidden', 'private', '0/1'],
])('the visibility %s of what is %s scores %s', ([word, visibility, figure]) => {
  expect(figures(scoreListings(toy(), [defined('f', 1, { visibility })], [{ name: 'f', visibility: word }])).visibility).toBe(
    figure,
  )
})

test.for([
  [['…'], 'the tool shortens the list on purpose, after the 2nd parameter'],
  [[], 'the list stops early, after the 2nd parameter'],
])('lists that end in %j have the cause: %s', async ([ending, text]) => {
  const definitions = ['a', 'ab', 'abc', 'abcd', 'abcde'].map((name, index) =>
    defined(name, index + 1, { parameters: [...name] }),
  )
  const shortening = perFile(() =>
    definitions.map((each) => (each.parameters.length > 2 ? { ...each, parameters: ['a', 'b', ...ending] } : each)),
  )
  const { causes, findings } = await scoreOn({ 'a.toy': 'x' }, shortening, { reference: withDefinitions(definitions) })
  expect(causes).toMatchObject([{ metric: 'parameters', missed: 3 }])
  expect(findings.map((finding) => causeText(causeOf(finding, causes)))).toEqual([text, text, text])
})

test('a command carries both', async () => {
  const line = JSON.stringify({ file: 'a.toy', name: 'f', parameters: '(a)', visibility: 'private' })
  const tool = command(process.execPath, ['-e', `console.log(${JSON.stringify(line)})`])
  const reference = withDefinitions([defined('f', 1, { parameters: ['a'], visibility: 'public' })])
  expect(figures(await scoreOn({ 'a.toy': 'function f' }, tool, { reference }))).toMatchObject({
    parameters: '1/1',
    visibility: '0/1',
  })
})

test('ctags carries both', async ({ skip }) => {
  const reference = {
    ...withDefinitions([defined('_f', 1, { parameters: ['a', 'b'], visibility: 'protected' })]),
    files: ['*.py'],
  }
  const score = await orSkip(skip, scoreOn({ 'a.py': 'def _f(a, b=(1, 2)): pass\n' }, ctags(), { reference }))
  expect(figures(score)).toMatchObject({ parameters: '1/1', visibility: '1/1' })
})
