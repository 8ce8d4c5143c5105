import { own } from '../../model/order.js'
import { referenceKind } from '../../tools/kinds.js'
import type { Language } from './rules.js'

/** The kinds that `rules.also` can add. A listing may mean one of these whether it is counted or not. */
export const VALUE_KINDS = ['variable', 'field', 'enum-member', 'macro']

export const TYPES = 'class struct enum union type interface trait protocol object mixin extension delegate'.split(' ')
const CALLABLES = ['function', 'method']

/** What a word means where the reference has no kind of that name. The words are in lower case, with no separators. */
const MEANINGS: Record<string, readonly string[]> = {
  ...meaning(['function', 'func', 'fn', 'def', 'procedure', 'subroutine', 'prototype', 'operator'], CALLABLES),
  ...meaning(['method', 'constructor', 'ctor', 'destructor', 'getter', 'setter', 'accessor'], ['method']),
  ...meaning(['classmethod', 'staticmethod', 'singletonmethod'], ['method']),
  ...meaning(['typealias', 'typedef', 'alias'], ['type']),
  ...meaning(['annotation', 'annotationtype'], ['interface']),
  ...meaning(['enummember', 'enumconstant', 'enumerator', 'enumvalue', 'enumcase', 'enumvariant'], ['enum-member', 'enum-value']),
  ...meaning(['const', 'constant'], ['constant', ...VALUE_KINDS]),
  ...meaning(['var', 'static', 'variable'], ['variable', 'field', 'enum-member']),
  ...meaning(['property', 'attribute', 'event'], ['field', 'prop']),
  ...meaning(['field', 'member'], ['field', 'enum-member']),
  class: TYPES,
  component: ['function', 'class', 'variable'],
  define: ['macro', 'variable', 'field'],
  macro: ['macro'],
  mod: ['module'],
  record: ['class', 'struct'],
  struct: TYPES,
  type: TYPES,
  // The language server protocol has no kind for an alias, and servers use this one.
  typeparameter: ['type'],
  variant: ['enum-member'],
}

/** The words that are coarser than the reference's kind of the same name. */
const COARSE = new Set(['type', 'variable', 'field'])

/** What else a word covers in one language, as its own terms have it: a C++ struct is a class, an Elixir protocol a module. */
const IN_LANGUAGE: Record<string, Record<string, readonly string[]>> = {
  c: { struct: ['union'] },
  cpp: { class: ['struct', 'union'], struct: ['union'] },
  dart: { class: ['mixin', 'extension'] },
  elixir: {
    class: ['module', 'protocol', 'implementation'],
    function: ['macro'],
    interface: ['protocol'],
    module: ['protocol', 'implementation'],
  },
  kotlin: { class: ['object'] },
  ruby: { alias: ['method'] },
  scala: { class: ['object'] },
}

const remembered = new WeakMap<Language, Map<string, readonly string[]>>()

/** The kinds that a tool's word finds, best first. No word finds all, and one that means nothing to this reference none. */
export function kindsMeantBy(word: string, language: Language): readonly string[] {
  const known = remembered.get(language)?.get(word)
  if (known) return known
  const particular = own(own(IN_LANGUAGE, language.language), plainWord(word)) ?? []
  const kinds = word ? [...meaningOf(word, language), ...particular] : [...new Set([...language.kinds, ...VALUE_KINDS])]
  remembered.set(language, (remembered.get(language) ?? new Map()).set(word, kinds))
  return kinds
}

function meaningOf(word: string, { kinds: known }: Language): string[] {
  const plain = plainWord(word)
  // Elixir's `@type` is no protocol: where a language defines no types, the word is for something that is not counted.
  if (own(MEANINGS, plain) === TYPES && !known.includes('class') && !known.includes('type')) return []
  const meant = (own(MEANINGS, plain) ?? []).filter((kind) => known.includes(kind) || VALUE_KINDS.includes(kind))
  const same = known.includes(word) ? word : known.find((kind) => plainWord(kind) === plain)
  if (same) return COARSE.has(plain) ? [...new Set([same, ...meant])] : [same]
  if (meant.length > 0) return meant
  // Lua and Elixir call their methods functions.
  const synonym = referenceKind(own(MEANINGS, plain)?.includes('method') ? 'function' : plain, undefined, known)
  return synonym ? [synonym] : []
}

export function isCallable(kind: string | undefined): boolean {
  return kind === 'function' || kind === 'method'
}

/** `type_alias`, `typeAlias` and `Type Alias` are one word. */
export function plainWord(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, '')
}

function meaning(words: string[], kinds: readonly string[]): Record<string, readonly string[]> {
  return Object.fromEntries(words.map((word) => [word, kinds]))
}
