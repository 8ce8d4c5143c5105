import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseToy, toy } from '../../../../test/support/toy.js'
import { countsAgainst } from '../../../model/finding.js'
import { DEFAULT_RULES, scoringOf } from '../rules.js'
import { fileFindings } from './findings.js'
import { whatIsGiven } from './given.js'
import { extractionMetrics } from './metrics.js'
import { scoreFile } from './score-file.js'
import { outcomeTables } from './summary.js'

/** Both sides in the toy language, with `;` between definitions. */
function score(defined, listed, { skip = {}, fold, ...rules } = {}) {
  const parse = (text) => parseToy(text.replaceAll(';', '\n'))
  const scoring = scoringOf(toy({ fold }), { ...DEFAULT_RULES, ...rules }, skip)
  const file = scoreFile(
    'a.toy',
    parse(defined),
    parse(listed).map(({ line, ...rest }) => rest),
    scoring,
  )
  return {
    outcomes: file.judged.map(({ outcome, because }) => (because ? `${outcome}: ${because}` : outcome)).join('; '),
    precision: `${file.listed.filter(({ real }) => real).length}/${file.listed.length}`,
  }
}

const isPrivate = { private: ({ name }) => name.startsWith('_') }
const NESTED = 'class A; method A.m; class A.B; method A.B.n; function f conditional; function f.g local'

test.for([
  // What is defined, what is listed, the rules, the outcomes, and precision.
  ['class A; function f', 'class A; function g', {}, 'found; missed', '1/2'],
  ['function f', 'class f', {}, 'wrong kind', '0/0'],
  ['function f; class f', 'class f', {}, 'missed; found', '1/1'],
  ['method A.m', 'method B.m', {}, 'wrong owner', '0/0'],
  ['method A.m', 'method B.m', { match: 'name' }, 'found', '1/1'],
  ['method A.m; method B.m', 'method B.m', {}, 'missed; found', '1/1'],
  ['method A.m; method B.m', 'method B.m; method B.m', {}, 'wrong owner; found', '1/1'],
  ['method A.m; method B.m', 'method B.m', { match: 'name' }, 'found; found', '1/1'],
  ['method X.A.m', 'method Y::X::A.m', {}, 'found', '1/1'],
  ['method X.A.m', 'method Y::A.m', {}, 'wrong owner', '0/0'],
  ['class X.A', 'class Y.A', {}, 'wrong owner', '0/0'],
  ['class A', 'class Y.A', {}, 'found', '1/1'],
  ['method A.m; method A.m', 'method A.m; method A.m', {}, 'found', '1/1'],
  ['method A.m; method A.m', 'method A.m', { count: 'each' }, 'found; found', '1/1'],
  ['class A', 'class B; class B', { count: 'each' }, 'missed', '0/1'],
  [NESTED, NESTED, { scope: 'all' }, 'found; found; found; found; found; found', '6/6'],
  [NESTED, NESTED, {}, 'found; found; found; found; found; out of scope', '5/5'],
  [NESTED, NESTED, { scope: 'top-level' }, 'found; found; out of scope; out of scope; out of scope; out of scope', '2/2'],
  ['function f local; function f', 'function f', {}, 'out of scope; found', '1/1'],
  ['function _f; function g', 'function _f; function _invented', { skip: isPrivate }, 'skipped: private; missed', '0/0'],
  ['function _f local', '', { skip: isPrivate }, 'out of scope', '0/0'],
  ['function f async', 'function f', { skip: { async: ({ tags }) => tags.includes('async') } }, 'skipped: async', '0/0'],
  ['class é', 'class e\u0301', {}, 'found', '1/1'],
  ['class ﬁle', 'class file', {}, 'missed', '0/1'],
  ['class ﬁle', 'class file', { fold: 'NFKC' }, 'found', '1/1'],
  ['method Cart.Add', 'method CART.add', { fold: 'case' }, 'found', '1/1'],
  ['class constructor; class __proto__', 'class __proto__', {}, 'missed; found', '1/1'],
  ['method A.any?', 'method A.any', {}, 'near-miss name: suffix ? lost', '0/0'],
  ['method A.any?', 'method B.any', {}, 'missed', '0/1'],
  ['method A.any?', 'method B.any', { match: 'name' }, 'near-miss name: suffix ? lost', '0/0'],
  ['method A.save; method A.save!', 'method A.save', {}, 'found; missed', '1/1'],
  ['method A.save; method A.save!', 'method A.save; method A.save', {}, 'found; near-miss name: suffix ! lost', '1/1'],
  ['method A.#hide', 'method A.hide', {}, 'near-miss name: prefix # lost', '0/0'],
  ['class Größe', 'class Gr', {}, 'near-miss name: cut at a non-ASCII letter', '0/0'],
  ['class Cart', 'class cart', {}, 'near-miss name: case changed', '0/0'],
  ['class Box', 'class Box<T>', {}, 'found', '1/1'],
  ['class Box', 'class Box!', {}, 'near-miss name: text added after it', '0/0'],
  ['class Box', 'class Geo::Box', {}, 'found', '1/1'],
  ['function run_all', 'function run', {}, 'missed', '0/1'],
])('%s, listed as "%s" under %j', ([defined, listed, rules, outcomes, precision]) => {
  expect(score(defined, listed, rules)).toEqual({ outcomes, precision })
})

test.for(['non-local', 'top-level', 'all'])(
  'a debatable definition counts on neither side, and excuses a listing: %s',
  (scope) => {
    const defined = [
      { name: 'on', kind: 'method', owner: 'events', line: 1, debatable: true },
      { name: 'off', kind: 'method', owner: 'events', line: 2, debatable: true },
      { name: 'off', kind: 'function', line: 3 },
    ]
    const answer = ['on', 'off', 'emit'].map((name) => ({ name, kind: 'function' }))
    const rules = { scope, match: 'owner', count: 'once' }
    const { judged, listed } = scoreFile('a.toy', defined, answer, scoringOf(toy(), rules, {}))
    expect(judged.map(({ outcome }) => outcome)).toEqual(['out of scope', 'out of scope', 'found'])
    expect(listed.map(({ listing, real }) => [listing.name, real])).toEqual([
      ['off', true],
      ['emit', false],
    ])
  },
)

describe('for any definitions and rules', () => {
  const definition = fc.record({
    name: fc.constantFrom('a', 'A', 'a?', '_b', 'é', 'e\u0301'),
    kind: fc.constantFrom('class', 'function', 'method'),
    owner: fc.constantFrom(undefined, 'X', 'Y', 'X.Y'),
    line: fc.integer({ min: 1, max: 4 }),
    local: fc.boolean(),
    conditional: fc.boolean(),
    debatable: fc.constantFrom(false, false, false, true),
  })
  const definitions = fc.array(definition, { maxLength: 12 })
  const answers = fc.oneof({ weight: 6, arbitrary: definitions }, fc.constantFrom('not held', { error: 'no' }))
  const scorings = fc
    .tuple(
      fc.record({
        scope: fc.constantFrom('non-local', 'top-level', 'all'),
        match: fc.constantFrom('owner', 'name'),
        count: fc.constantFrom('once', 'each', 'paired'),
      }),
      fc.constantFrom({}, isPrivate),
    )
    .map(([rules, skip]) => scoringOf(toy(), rules, skip))
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20, numRuns: 300 })
  const measure = (defined, answer, scoring) => {
    const file = scoreFile('a.toy', defined, answer, scoring)
    const given = whatIsGiven([file], scoring.language.members)
    const metrics = extractionMetrics([file], { scoring, perRepo: true }, given)
    return {
      metrics,
      rows: outcomeTables([file], scoring)[0].rows,
      findings: fileFindings('corpus', file, { scoring, perRepo: true }, given),
    }
  }

  test('each definition has one outcome', () => {
    check(definitions, answers, fc.constantFrom('non-local', 'top-level', 'all'), (defined, answer, scope) => {
      const { rows } = measure(defined, answer, scoringOf(toy(), { scope, match: 'owner', count: 'each' }, isPrivate))
      for (const [kind, ...cells] of rows) {
        const expected = defined.filter((each) => each.kind === kind).length
        expect([cells.pop(), cells.reduce((sum, cell) => sum + cell)]).toEqual([expected, expected])
      }
    })
  })

  test('what each metric falls short by is its findings', () => {
    check(definitions, answers, scorings, (defined, answer, scoring) => {
      const { metrics, findings } = measure(defined, answer, scoring)
      for (const [id, { count = 0, of, better }] of Object.entries(metrics))
        expect(findings.filter((each) => countsAgainst(each, id)).length, id).toBe(better ? count : (of ?? 0) - count)
    })
  })

  test('order does not matter', () => {
    const withShuffle = definitions.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    )
    check(withShuffle, withShuffle, scorings, (defined, listed, scoring) => {
      expect(measure(defined[1], listed[1], scoring)).toEqual(measure(defined[0], listed[0], scoring))
    })
  })

  test('the reference scores 100% against itself', () => {
    check(definitions, scorings, (defined, scoring) => {
      const { metrics, findings } = measure(defined, defined, scoring)
      expect(Object.values(metrics).filter(({ count, of = 0, absent }) => !absent && count !== of)).toEqual([])
      expect(findings).toEqual([])
    })
  })

  test('one more listing never lowers recall, nor changes what is defined', () => {
    check(definitions, definitions, definition, scorings, (defined, listed, extra, scoring) => {
      const [before, after] = [listed, [...listed, extra]].map(
        (answer) => measure(defined, answer, scoring).metrics[`recall.${extra.kind}`],
      )
      expect(after.of).toBe(before.of)
      expect(after.count ?? 0).toBeGreaterThanOrEqual(before.count ?? 0)
    })
  })
})
