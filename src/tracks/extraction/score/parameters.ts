import type { Definition, ReferenceDefinition } from '../../../model/definition.js'
import { excerpt } from '../../../model/finding.js'
import { listItems, type Punctuation, ungrouped } from '../../../model/parameter-list.js'
import type { Parameter, Signature } from '../../../model/signature.js'
import type { Found } from './outcomes.js'

type Given = NonNullable<Definition['parameters']>
type Defined = NonNullable<Signature['parameters']>

/** How a listed parameter list differs from the real one. */
type ParameterFault = 'none given' | 'shortened' | 'stops early' | 'other'

// The text does not say its language, so it is right if it is so under any of these. The first nearly always decides.
const PUNCTUATIONS: Punctuation[] = [true, false].flatMap((quotes) => [true, false].map((angles) => ({ quotes, angles })))

const WORD = '\\p{L}\\p{N}\\p{M}_$'
/** What is not a parameter: `*`, `/`, `...`, `… +2 more`. */
const MARK = new RegExp(`^[^${WORD}([{]*(?:(?<=[+….] ?)\\d+(?: more)?)?$`, 'u')
const ELLIPSIS = /(?:…|\.\.\.|\+ ?\d+(?: more)?)[\s)\]}]*$/
/** One that shows a name, unlike `{…}`. */
const PATTERN = new RegExp(`^[{[]\\s*[${WORD}]`, 'u')
const WORD_STARTS = new RegExp(`(?<![${WORD}])\\$?$`, 'u')
const WORD_GOES_ON = new RegExp(`^(?:\\.?[${WORD}]|::)`, 'u')
const OPENING = new RegExp(`^\\s*(?:[${WORD}]*(?:<.*?>|\\[.*?\\])?)\\(`, 'u')
/** Swift's `from:to:`. */
const LABELS = new RegExp(`^(?:[${WORD}]+:){2,}$`, 'u')

/** Undefined where the reference does not say. */
export function hasRightParameters(listing: Definition, { parameters }: ReferenceDefinition): boolean | undefined {
  return parameters && parameterFault(listing.parameters, parameters) === undefined
}

/** "listed as (a), is (a, b)". */
export function parameterDetail({ listing: { parameters }, definition }: Found): string {
  const listed =
    parameters === undefined || parameters === null ? 'none given' : `listed as ${excerpt(shownParameters(parameters))}`
  return `${listed}, is ${excerpt(shownParameters(definition.parameters ?? []))}`
}

/** How a list is wrong, where that is its own cause, and the syntax of its definition. */
export function parameterTags({ listing, definition: { parameters = [], tags = [] } }: Found): string[] {
  const fault = parameterFault(listing.parameters, parameters)
  return fault && fault !== 'other' ? [fault, ...tags] : tags
}

/** Undefined where the listed parameters are right: the real ones, in their order. */
export function parameterFault(given: Definition['parameters'], defined: Defined): ParameterFault | undefined {
  // To say nothing of a function that takes nothing with a name is right.
  if (given === undefined || given === null) return defined.some(needsListing) ? 'none given' : undefined
  const forms = formsOf(defined, typeof given !== 'string')
  const startsRight = (items: string[], form: Parameter[]) => items.every((item, index) => isItem(item, form[index], form))
  let usual: string[] | undefined
  for (const items of readingsOf(
    given,
    forms[0]?.some(({ binds }) => binds),
  )) {
    if (forms.some((form) => form.length === items.length && startsRight(items, form))) return undefined
    usual ??= items
  }
  const items = usual ?? []
  if (isShortened(given) && forms.some((form) => startsRight(items.slice(0, -1), form))) return 'shortened'
  return forms.some((form) => startsRight(items, form)) ? 'stops early' : 'other'
}

function needsListing(parameter: Defined[number]): boolean {
  if (typeof parameter === 'string') return parameter !== '_'
  return !parameter.receiver && Boolean(parameter.binds?.length ?? (parameter.name && parameter.name !== '_'))
}

export function countListed(given: Definition['parameters']): number {
  const [items = []] = readingsOf(given ?? [])
  return items.length
}

/** "(a, b)", as either side gives them. */
function shownParameters(parameters: Given | Defined): string {
  if (typeof parameters === 'string') return parameters.replace(/\s+/g, ' ').replace(/^(?!\()(.*)$/, '($1)')
  const shown = (each: (Given | Defined)[number]) =>
    typeof each === 'string' ? each : 'binds' in each ? `{ ${each.binds?.join(', ')} }` : (each.name ?? '_')
  return `(${parameters.map(shown).join(', ')})`
}

/** The right lists: with or without the receiver, each pattern whole or as its names, and of names, only those that there are. */
function formsOf(defined: Defined, onlyNames: boolean): Parameter[][] {
  const all = defined.map((each) => (typeof each === 'string' ? { name: each } : each))
  const wholes = all.some(({ receiver }) => receiver) ? [all, all.filter(({ receiver }) => !receiver)] : [all]
  const forms: Parameter[][] = []
  for (const form of wholes) {
    forms.push(form)
    if (form.some(({ binds }) => binds))
      forms.push(form.flatMap<Parameter>((each) => each.binds?.map((name) => ({ name })) ?? each))
    if (onlyNames) forms.push(form.filter(({ name, binds }) => (name && name !== '_') || binds))
  }
  return forms
}

// Braces are a pattern where the function has one, and may else be a group.
function* readingsOf(given: Given, hasPattern = false): Generator<string[]> {
  for (const punctuation of PUNCTUATIONS) {
    const items =
      typeof given === 'string' ? itemsOfText(given, punctuation) : given.flatMap((each) => itemsOfName(each, punctuation))
    yield items.filter((item) => !MARK.test(item))
    if (!hasPattern) yield ungrouped(items, punctuation).filter((item) => !MARK.test(item))
  }
}

// It may be the whole signature: `fill<T>(a: T): void`.
function itemsOfText(text: string, punctuation: Punctuation): string[] {
  const opening = OPENING.exec(text)?.[0] ?? ''
  const items = listItems(text.slice(opening.length), punctuation)
  if (items.length !== 1 || !items[0]) return items
  if (LABELS.test(items[0])) return items[0].split(':').slice(0, -1)
  // So C says that there are none.
  return items[0] === 'void' ? [] : items
}

// A name may come with its type and its default value. One that is empty holds the place of a parameter with no name.
function itemsOfName(each: Exclude<Given, string>[number], punctuation: Punctuation): string[] {
  const name = typeof each === 'string' ? each : each.name
  return name ? listItems(name, punctuation).slice(0, 1) : ['_']
}

function isItem(item: string, parameter: Parameter | undefined, all: readonly Parameter[]): boolean {
  if (!parameter) return false
  const { name, label, binds } = parameter
  if (binds?.length && PATTERN.test(item)) return binds.some((each) => hasWord(item, each))
  // A parameter with no name is rightly shown by its type or by a number, though not by the name of another.
  if (!name || name === '_') return item === '_' || all.every((other) => other.name !== item)
  // A group, such as Dart's `{a, b}`, is not any one of its items.
  if (/^(\{.*\}|\[.*\])$/s.test(item)) return false
  return hasWord(item, name) || (label !== undefined && hasWord(item, label))
}

// The `url` of `url.URL` is a package, and PHP's `$` is a sigil.
function hasWord(item: string, word: string): boolean {
  if (item === word) return true
  const [text, wanted] = [item.normalize('NFKC'), word.normalize('NFKC')]
  for (let at = text.indexOf(wanted); at !== -1 && wanted !== ''; at = text.indexOf(wanted, at + 1)) {
    if (WORD_STARTS.test(text.slice(0, at)) && !WORD_GOES_ON.test(text.slice(at + wanted.length))) return true
  }
  return false
}

function isShortened(given: Given): boolean {
  const last = typeof given === 'string' ? given : given.at(-1)
  return ELLIPSIS.test((typeof last === 'string' ? last : last?.name) ?? '')
}
