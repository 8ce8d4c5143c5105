import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseFiles } from '../../../../test/support/conformance.js'
import { orSkip, projectRoot } from '../../../../test/support/context.js'
import { c, javascript, python, rust } from '../../../references.js'
import { DEFAULT_RULES, scoringOf } from '../rules.js'
import { nameOf } from './findings.js'
import { countedListings, heldBeside, verdictOf, whatIsGiven } from './given.js'
import { MEASURES } from './measures.js'
import { scoreFile } from './score-file.js'

const LANGUAGES = { c: [c, 'a.c'], js: [javascript, 'a.js'], python: [python, 'a.py'], rust: [rust, 'a.rs'] }
const page = readFileSync(join(projectRoot, 'docs/matching.md'), 'utf8')
const examples = page
  .split('\n## ')
  .slice(1)
  .map((section) => {
    const [, language, source, table] = /```(\w+)\n(.*?)```\n\n(.*?\|)\n(?!\|)/s.exec(section)
    const cellsOf = (row) => row.split('|').map((cell) => cell.trim())
    return { title: section.split('\n')[0], language, source, rows: table.split('\n').slice(2).map(cellsOf) }
  })

function listingOf(...cells) {
  const [name, kind, owner, lines] = cells.map((cell) => cell.replaceAll('`', '') || undefined)
  const [line, endLine] = lines?.split('-').map(Number) ?? []
  return { name, kind, owner, line, endLine }
}

/** In the page's words. Of two listings that repeat each other, either may be the duplicate. */
function outcomeOf(listing, file, before, { members }) {
  const given = whatIsGiven([file], members)
  const held = [...file.judged, ...heldBeside(file, given)]
  if (file.duplicates.length > (before?.duplicates.length ?? 0)) return 'duplicate'
  if (file.neutral.some((each) => each.listing === listing)) return 'neutral'
  if (countedListings(file, given).some((each) => each.listing === listing && !each.real)) return 'invented'
  const found = held.filter(({ foundBy }) => foundBy === listing)
  if (found.length === 0) return held.find(({ listedAs }) => listedAs === listing)?.outcome
  const measured = file.found.find((each) => each.listing === listing)
  return [
    `finds ${found.map((each) => `\`${nameOf(each, members)}\``).join(' and ')}`,
    ...found[0].sides.map((side) => `in \`recall.${side}\``),
    ...(found[0].underOwner ? [] : ['with no owner']),
    ...MEASURES.filter((each) => verdictOf(measured, each, given) === false).map(({ id }) => `with wrong \`${id}\``),
  ].join(' ')
}

test.for(examples)('the examples under "$title" come out as the page says', async ({ language, source, rows }, { skip }) => {
  const [factory, path] = LANGUAGES[language]
  const parsed = (await orSkip(skip, parseFiles(factory(), { [path]: source }))).results.get(path)
  const scoring = scoringOf(factory(), DEFAULT_RULES, {})
  const text = { lines: () => source.split('\n'), unread: [] }
  let last
  const outcomes = rows.map(([, plus, ...cells]) => {
    const listing = listingOf(...cells)
    const before = plus ? last : undefined
    last = scoreFile(path, parsed.definitions ?? parsed, [...(before?.answer ?? []), listing], scoring, { text })
    return outcomeOf(listing, last, before, scoring.language)
  })
  expect(outcomes).toEqual(rows.map((cells) => cells[6].split(': ')[0]))
})
