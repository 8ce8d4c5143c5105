import { RecallError } from '../../model/errors.js'
import { plural } from '../../model/wording.js'
import { DEFINITION, ROW, roleOf, type ScipDocument, symbolOf } from './document.js'
import { habitsOf } from './indexers.js'
import { type Counting, isPlain, type Locator, locator, NOWHERE } from './positions.js'
import type { ScipIndex } from './read.js'
import type { Encoding } from './scip.js'
import { descriptorsOf } from './symbol.js'

/** A document laid over the source as it is now. */
interface Fit extends NameCheck {
  locate: Locator
}

export interface NameCheck {
  /** How many of its definitions have a name that can be looked for. */
  checked: number
  mismatches: Mismatch[]
}

interface Mismatch {
  path: string
  line: number
  name: string
  /** What the range holds. Undefined when the file has no such range. */
  found: string | undefined
  /** The range starts and ends with a word, as it does where a macro made the definition. */
  isWhole: boolean
}

/** With an indexer of unknown habits, this share of definitions may sit on some other word. */
const TOLERATED = 0.1
const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u
const REST_OF_WORD = /^[\p{ID_Continue}$]*/u
const WORD_CHARACTER = /[\p{ID_Continue}$]/u

/** Finds a document's positions in `text`, and checks that its definitions still stand on their names. */
export function fitDocument(
  index: ScipIndex,
  document: ScipDocument,
  file: { path: string; text: string; lines?: Int32Array },
  undeclared: Encoding | undefined,
): Fit {
  const habits = habitsOf(index.indexer.name)
  const usual: Counting = { ...habits, encoding: document.encoding ?? undeclared ?? habits.encoding }
  const read = (counting: Counting) => check(index, document, file, locator(file.text, counting, file.lines))
  if (isPlain(file.text)) return read({ ...usual, breaks: 'none' })
  // No field says how a BOM or a lone CR was counted, so the names decide where the usual way fails.
  let best = read(usual)
  for (const countsBom of [usual.countsBom, !usual.countsBom]) {
    for (const breaks of ['none', 'cr', 'cr and separators'] as const) {
      if (best.mismatches.length === 0) return best
      const other = read({ ...usual, countsBom, breaks })
      if (other.mismatches.length < best.mismatches.length) best = other
    }
  }
  return best
}

/** Fails an index that was made from other text. Scoring it would blame the tool for the difference. */
export function refuseStale(index: ScipIndex, checks: readonly NameCheck[]): void {
  const checked = checks.reduce((sum, each) => sum + each.checked, 0)
  const mismatches = checks.flatMap((each) => each.mismatches)
  const isLenient = !habitsOf(index.indexer.name).exactNames && mismatches.length <= TOLERATED * checked
  const first = mismatches.find(({ isWhole }) => !isLenient || !isWhole)
  if (!first) return
  const files = new Set(mismatches.map(({ path }) => path)).size
  const found = first.found === undefined ? 'the file has no such position' : `the source has ${JSON.stringify(first.found)}`
  throw new RecallError(
    `${index.name} is stale: ${mismatches.length} of ${checked} definitions, in ${plural(files, 'file')}, no longer match the source. ` +
      `It puts ${first.name} at ${first.path}:${first.line}, where ${found}. Index these sources again. ` +
      'If they have not changed, the indexer counts columns in another way: set `encoding`.',
  )
}

export function foreignIndex(index: ScipIndex, source: string, example: string | undefined): RecallError {
  return new RecallError(
    `${index.name} does not describe ${source}: none of its ${index.documents.length} paths is a corpus file. ` +
      `It has ${JSON.stringify(index.documents[0]?.path)}${example ? `, and the corpus has ${JSON.stringify(example)}` : ''}. ` +
      'Make the corpus the folder in which the indexer ran.',
  )
}

function check({ symbols }: ScipIndex, { rows }: ScipDocument, file: { path: string; text: string }, locate: Locator): Fit {
  const { path, text } = file
  const fit: Fit = { locate, checked: 0, mismatches: [] }
  for (let row = 0; row < rows.length; row += ROW) {
    const word = rows[row + 4] as number
    if (roleOf(word) !== DEFINITION) continue
    const line = rows[row] as number
    const from = rows[row + 1] as number
    const to = rows[row + 3] as number
    if (line < 0 || line !== rows[row + 2] || from >= to) continue
    const symbol = symbols.text(symbolOf(word))
    const start = locate(line, from)
    const end = locate(line, to)
    const found = start === NOWHERE || end === NOWHERE ? undefined : text.slice(start, end)
    const isWhole = found !== undefined && found === found.trim() && !splitsWord(text, start) && !splitsWord(text, end)
    const name = isWhole && endsWithName(symbol, found) ? found : writtenName(symbol)
    if (!name) continue
    fit.checked += 1
    if (isWhole && spells(found, name)) continue
    const rest = found === undefined ? '' : REST_OF_WORD.exec(text.slice(end, end + 30))?.[0]
    fit.mismatches.push({ path, line: line + 1, name, found: found && `${found}${rest}`.slice(0, 60), isWhole })
  }
  return fit
}

/** Spares parsing the symbol in the usual case. */
function endsWithName(symbol: string, name: string): boolean {
  const start = symbol.length - (symbol.endsWith('().') ? 3 : 1) - name.length
  return symbol.startsWith(name, start) && '/#'.includes(symbol[start - 1] ?? ' ') && '.#'.includes(symbol.at(-1) ?? ' ')
}

/** Constructors, operators, modules and anonymous things have names that the source does not spell. */
function writtenName(symbol: string): string | undefined {
  const last = descriptorsOf(symbol).at(-1)
  const isNamed = last?.suffix === 'type' || last?.suffix === 'term' || last?.suffix === 'method'
  return isNamed && IDENTIFIER.test(last.name) ? last.name : undefined
}

// A range may hold quotes, a sigil or an escape beside the name, and Python folds names.
function spells(found: string, name: string): boolean {
  return found.includes(name) || found.includes('\\u') || found.normalize('NFKC') === name.normalize('NFKC')
}

function splitsWord(text: string, offset: number): boolean {
  const before = text[offset - 1] ?? ' '
  const after = text[offset] ?? ' '
  // The usual neighbours of a name are let through without a pattern.
  return before !== ' ' && after !== '(' && WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after)
}
