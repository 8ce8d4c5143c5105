import { ALSO_KINDS, type ReferenceDefinition } from '../../../model/definition.js'
import { own, remembering } from '../../../model/order.js'
import { referenceKind } from '../../../tools/kinds.js'
import type { Language } from '../rules.js'

/** The kinds that `rules.also` can add. A listing may mean one of these whether it is counted or not. */
export const VALUE_KINDS: readonly string[] = ALSO_KINDS

export const TYPES = 'class struct enum union type interface trait protocol object mixin extension delegate'.split(' ')

/** What a word means where the reference has no kind of that name. The words are in lower case, with no separators. */
const MEANINGS = byWord({
  'function func fn def procedure subroutine prototype operator': ['function', 'method'],
  'method constructor ctor destructor getter setter accessor classmethod staticmethod singletonmethod': ['method'],
  // The language server protocol has no kind for an alias, and servers use the last.
  'typealias typedef alias typeparameter': ['type'],
  'annotation annotationtype': ['interface'],
  'enummember enumconstant enumerator enumvalue enumcase enumvariant': ['enum-member', 'enum-value'],
  'const constant': ['constant', ...VALUE_KINDS],
  'var static variable': ['variable', 'field', 'enum-member'],
  'property attribute event': ['field', 'prop'],
  'field member': ['field', 'enum-member'],
  'class struct type': TYPES,
  component: ['function', 'class', 'variable'],
  define: ['macro', 'variable', 'field'],
  macro: ['macro'],
  mod: ['module'],
  record: ['class', 'struct'],
  variant: ['enum-member'],
})

/** The words that are coarser than the reference's kind of the same name. */
const COARSE = new Set(['type', 'variable', 'field'])

/** By tag, the other kinds that a definition is rightly listed as in every language. */
const OTHER_KINDS = byWord({ 'accessor getter setter': ['field'], value: ['variable', 'field'] })

const meanings = remembering((known: readonly string[]) => remembering((word: string) => meaningOf(plainWord(word), known)))

/** Of a reference's kinds, those that a tool's word finds, best first. No word finds all, and one that means nothing here none. */
export function kindsMeantBy(word: string, known: readonly string[]): readonly string[] {
  return word ? meanings(known)(word) : known
}

/** The other kinds that a definition is rightly listed as, by its kind or its tags. */
export function otherKindsOf({ kind, tags = [] }: ReferenceDefinition, { conventions }: Language): string[] {
  return [kind, ...tags].flatMap((each) => [own(conventions?.otherKinds, each) ?? [], OTHER_KINDS.get(each) ?? []].flat())
}

function meaningOf(word: string, known: readonly string[]): string[] {
  const general = MEANINGS.get(word) ?? []
  // Where a language defines no types, the word is for something that is not counted.
  if (general === TYPES && !known.includes('class') && !known.includes('type') && !known.includes(word)) return []
  const meant = general.filter((kind) => known.includes(kind) || VALUE_KINDS.includes(kind))
  const same = known.find((kind) => plainWord(kind) === word)
  if (same) return COARSE.has(word) ? [...new Set([same, ...meant])] : [same]
  if (meant.length > 0) return meant
  // Some languages call their methods functions.
  const synonym = referenceKind(general.includes('method') ? 'function' : word, undefined, known)
  return synonym ? [synonym] : []
}

export function isCallable(kind: string | undefined): boolean {
  return kind === 'function' || kind === 'method'
}

/** `type_alias`, `typeAlias` and `Type Alias` are one word. */
export function plainWord(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, '')
}

function byWord(table: Record<string, readonly string[]>): Map<string, readonly string[]> {
  return new Map(Object.entries(table).flatMap(([words, kinds]) => words.split(' ').map((word) => [word, kinds])))
}
