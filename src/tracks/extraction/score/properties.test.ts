import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scoreListings } from '../../../../test/support/toy.js'
import { cpp, elixir, go, java, lua, python, ruby, rust, typescript } from '../../../references.js'

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 13, numRuns: 150 })
const OWNERS = ['List', 'Shape', 'Take']
const anyRules = fc.record({ match: fc.constantFrom('owner', 'name'), count: fc.constantFrom('once', 'each', 'paired') })
const definitionsOf = ({ kinds, members }) =>
  fc
    .array(
      fc.tuple(
        fc.constantFrom(...kinds, ...members, ...members),
        fc.constantFrom('run', 'len', 'Area'),
        fc.constantFrom(...OWNERS),
      ),
      {
        minLength: 1,
        maxLength: 8,
      },
    )
    .map((all) =>
      all.map(([kind, name, owner], index) => ({
        kind,
        name,
        owner: members.includes(kind) ? owner : undefined,
        line: index + 1,
      })),
    )
const withoutLines = (listings) => listings.map(({ line, ...rest }) => rest)
const inName = (spell) => (each) => (each.owner ? { ...each, name: spell(each.owner, each.name), owner: undefined } : each)
const inOwner = (spell) => (each) => (each.owner ? { ...each, owner: spell(each.owner) } : each)

test.for([
  ['gopls', go, inName((owner, name) => `(*${owner}).${name}`)],
  ['a Go receiver', go, inOwner((owner) => `*${owner}[T]`)],
  ['clangd', cpp, inName((owner, name) => `geo::${owner}::${name}`)],
  ['jdtls', java, (each) => ({ ...each, name: each.owner ? `${each.name}(int, List<T>)` : `${each.name}<T>` })],
  ['class files', java, inOwner((owner) => `farm.Outer$${owner}`)],
  ['rust-analyzer', rust, inOwner((owner) => `impl<T> Display for ${owner}<T>`)],
  ['ast-grep', rust, inOwner((owner) => `&'a mut ${owner}<T>`)],
  ['RDoc', ruby, inName((owner, name) => `Rack::${owner}#${name}`)],
  ['Ruby symbols', ruby, (each) => ({ ...each, name: `:${each.name}` })],
  ['ElixirLS', elixir, (each) => ({ ...each, name: each.owner ? `${each.name}/2` : `Plug.${each.name}` })],
  ['Lua', lua, inName((owner, name) => `${owner}:${name}`)],
  ['upper-case kinds', typescript, (each) => ({ ...each, kind: each.kind.toUpperCase() })],
])('respelling a right answer as %s does changes nothing', ([, language, dialect]) => {
  const reference = language()
  const withAnswer = definitionsOf(reference).chain((defined) => fc.tuple(fc.constant(defined), fc.subarray(defined)))
  check(withAnswer, anyRules, fc.boolean(), ([defined, found], rules, hasLines) => {
    const listed = hasLines ? found : withoutLines(found)
    const [plain, respelled] = [listed, listed.map(dialect)].map((each) => scoreListings(reference, defined, each, { rules }))
    expect(respelled).toEqual(plain)
  })
})

const reference = python()
const definitions = definitionsOf(reference)

test('repeats never raise a score', () => {
  check(definitions, definitions, anyRules, fc.boolean(), fc.nat(), (defined, some, rules, hasLines, index) => {
    // With no lines, a second listing is how a tool names a second overload.
    const listed = hasLines || rules.count === 'paired' ? some : withoutLines(some)
    const repeats = Array(3).fill(listed[index % listed.length])
    const [before, after] = [listed, [...listed, ...repeats]].map(
      (each) => scoreListings(reference, defined, each, { rules }).metrics,
    )
    for (const [id, { count, of }] of Object.entries(after).filter(
      ([id, metric]) => metric.of && (id !== 'recall.overload' || listed === some),
    )) {
      expect(count / of, id).toBeLessThanOrEqual(before[id].count / before[id].of || 0)
    }
    expect(after.duplicates.count).toBeGreaterThanOrEqual(before.duplicates.count)
  })
})

test.for([
  ['kind', (each) => ['class', 'function', 'type'].map((kind) => ({ ...each, kind, owner: undefined }))],
  ['owner', (each) => OWNERS.map((owner) => ({ ...each, kind: 'method', owner }))],
])('listing every name under every %s costs precision', ([, guesses]) => {
  check(definitions, anyRules, (some, rules) => {
    const defined = [...some, { name: 'only', kind: 'method', owner: 'List', line: 9 }]
    const listed = [...defined, ...defined.flatMap(guesses)]
    const precision = Object.entries(scoreListings(reference, defined, listed, { rules }).metrics).filter(
      ([id, { count, of }]) => id.startsWith('precision.') && count < of,
    )
    expect(precision).not.toEqual([])
  })
})

test('a listing with the kind, name and owner of a definition finds it, whatever else is listed', () => {
  check(definitions, definitions, fc.constantFrom('once', 'each'), fc.nat(), (defined, noise, count, index) => {
    const { kind, name, owner } = defined[index % defined.length]
    const vague = noise.map((each, position) => (position % 2 ? { ...each, kind: undefined } : { ...each, owner: undefined }))
    const { findings } = scoreListings(reference, defined, [...vague, { kind, name, owner }], { rules: { count } })
    expect(findings).not.toContainEqual(
      expect.objectContaining({ what: `missing ${kind}`, name: owner ? `${owner}.${name}` : name }),
    )
  })
})

test('many more namesakes, all rightly listed, change nothing for the others', () => {
  const more = ['run', 'len', 'Area'].flatMap((name, row) =>
    Array.from({ length: 12 }, (_, index) => ({ kind: 'method', name, owner: `T${index}`, line: 100 + 12 * row + index })),
  )
  const missesOf = (defined, listed) =>
    scoreListings(reference, defined, listed)
      .findings.filter(({ metric }) => metric.startsWith('recall.'))
      .map(({ what, line, outcome }) => `${what} ${line} ${outcome}`)
  check(definitions, definitions, fc.boolean(), (defined, some, hasLines) => {
    const listed = hasLines ? some : withoutLines(some)
    expect(missesOf([...defined, ...more], [...listed, ...more])).toEqual(missesOf(defined, listed))
  })
})
