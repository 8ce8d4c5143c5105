import { inHeader } from '../../../identity/fit.js'
import { ALSO } from '../../../model/definition.js'
import type { Measurement } from '../../../model/measurement.js'
import { groupBy, increment, own, sortedBy } from '../../../model/order.js'
import { plural } from '../../../model/wording.js'
import type { Reading } from '../../../tools/population.js'
import { type Scoring, SIDE_NOUNS, type Side } from '../rules.js'
import type { Given } from './given.js'
import { kindsMeantBy } from './kind-words.js'
import { counts, type FileScore, type Judged } from './outcomes.js'

type Note = NonNullable<Measurement['notes']>[number]

/** Fewer cases than this show no convention. */
const CASES_OF_A_CONVENTION = 3
const SHARE_OFF_BY_ONE = 0.9

/** What the figures leave out, and the options that would mend a convention of the tool's. */
export function notesOn(files: readonly FileScore[], scoring: Scoring, reading: Reading, given: Given): Note[] {
  const misses = files.flatMap(({ judged }) =>
    judged.filter(({ outcome }) => counts(outcome) && outcome !== 'found' && outcome !== 'file not held'),
  )
  const warnings = [...unreadFiles(files), ...offByOne(files, misses, reading), ...sharedKinds(files, misses, scoring, reading)]
  const remarks = [...notCounted(files, scoring, given), ...nothingToCount(scoring)]
  return [...warnings.map((text) => ({ text, warning: true })), ...remarks.map((text) => ({ text }))]
}

function unreadFiles(files: readonly FileScore[]): string[] {
  const reasons = new Map<string, number>()
  for (const { unread } of files) if (unread) increment(reasons, unread)
  return [...reasons].map(([reason, count]) => `${reason}, so ${plural(count, 'file')} ${count === 1 ? 'is' : 'are'} not held.`)
}

function offByOne(files: readonly FileScore[], misses: Judged[], { lineBase }: Reading): string[] {
  const listed = [
    ...files.flatMap(({ found }) => found.filter(({ sides }) => sides.length === 0)),
    ...misses.flatMap(({ definition, listedAs }) => (listedAs ? { definition, listing: listedAs } : [])),
  ]
  const starts = listed.filter(({ definition, listing }) => definition.line && typeof listing.line === 'number')
  const startsFit = (shift: number) =>
    mostly(starts, ({ definition, listing }) => inHeader((listing.line ?? 0) + shift, definition))
  if (!startsFit(0) && startsFit(1)) {
    return [`Its lines are one too low.${lineBase === 0 ? '' : ' If it counts from 0, add `lineBase: 0` to the population.'}`]
  }
  if (!startsFit(0) && startsFit(-1)) {
    return [
      `Its lines are one too high.${lineBase === 0 ? ' If it counts from 1, remove `lineBase: 0` from the population.' : ''}`,
    ]
  }
  const ends = listed.filter(({ definition, listing }) => definition.endLine && listing.endLine)
  const endsFit = (shift: number) =>
    mostly(ends, ({ definition, listing }) => (listing.endLine ?? 0) + shift === definition.endLine)
  if (endsFit(-1)) return ['Its last lines are one too high. `endLine` is the last line of a definition, not the one after it.']
  return endsFit(1) ? ['Its last lines are one too low. `endLine` is the line of the last token, such as the closing brace.'] : []
}

function mostly<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.length >= CASES_OF_A_CONVENTION && items.filter(test).length >= SHARE_OFF_BY_ONE * items.length
}

/** A word of the tool's that accounts for at least half of a kind's misses. */
function sharedKinds(files: readonly FileScore[], misses: Judged[], { allKinds }: Scoring, reading: Reading): string[] {
  const wordOf = ({ toolKind, kind }: NonNullable<Judged['listedAs']>) => toolKind ?? kind ?? ''
  const isInLanguage = (kind: string) => allKinds.includes(kind)
  const missesByKind = groupBy(misses, ({ definition }) => definition.kind)
  const wrong = misses.flatMap(({ outcome, definition, listedAs }) =>
    outcome === 'wrong kind' && listedAs ? [{ word: wordOf(listedAs), meaning: listedAs.kind ?? '', kind: definition.kind }] : [],
  )
  const byWord = groupBy(wrong, ({ word }) => word)
  return sortedBy(byWord, ([word]) => word).flatMap(([word, cases]) => {
    const [first] = cases
    const shared = [...groupBy(cases, ({ kind }) => kind)].filter(
      ([kind, { length }]) => length >= CASES_OF_A_CONVENTION && 2 * length >= (missesByKind.get(kind)?.length ?? 0),
    )
    if (shared.length === 0) return []
    // What the word finds today must stay found.
    const found = files
      .flatMap((file) => file.judged)
      .filter(({ foundBy }) => foundBy && wordOf(foundBy) === word)
      .map(({ definition }) => definition.kind)
    const today = [own(reading.kinds, word) ?? kindsMeantBy(first.meaning, allKinds).filter(isInLanguage)].flat()
    const kinds = new Set([...today, ...found, ...shared.map(([kind]) => kind)])
    const key = /^[A-Za-z_]\w*$/.test(word) ? word : JSON.stringify(word)
    const option = `kinds: { ${key}: ${listOf([...kinds])} }`
    const what = shared.map(([kind, { length }]) => plural(length, kind)).join(', ')
    return [`${what} are listed as ${word}. If that is the tool's word for them, add \`${option}\` to the population.`]
  })
}

/** What `rules.also` could count, and the tool does not list. */
function notCounted(files: readonly FileScore[], { rules }: Scoring, given: Given): string[] {
  const tally = new Map<Side | undefined, number>()
  for (const { beside } of files) for (const { sides } of beside) if (sides.length === 1) increment(tally, sides[0])
  const sorts = ALSO.filter((sort) => tally.has(sort) && !given.sides.has(sort))
  if (sorts.length === 0) return []
  const what = sorts.map((sort) => plural(tally.get(sort) ?? 0, SIDE_NOUNS[sort])).join(', ')
  return [`Not counted: ${what}. To count them, set \`rules: { also: ${listOf([...(rules.also ?? []), ...sorts])} }\`.`]
}

function nothingToCount({ language, rules }: Scoring): string[] {
  const unknown = (rules.also ?? []).filter((sort) => !language.also?.includes(sort) && !language.kinds.includes(sort))
  return unknown.length > 0
    ? [`\`also: ${listOf(unknown)}\` adds nothing: the reference for ${language.language} lists none.`]
    : []
}

function listOf(words: readonly string[]): string {
  return `[${words.map((word) => `'${word}'`).join(', ')}]`
}
