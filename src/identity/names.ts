import type { Spelling } from '../model/conventions.js'
import { type Definition, lastSegment, ownerSegments } from '../model/definition.js'
import { remembering } from '../model/order.js'

/** What a tool's name and owner mean, in the reference's spelling. */
export interface Mention {
  /** Without its owner, keywords and parameters, where the file defines such a name. */
  name: string
  /** `name`, as names are compared. */
  key: string
  /** Where nothing has that key: the keys of the words and endings of what was listed. */
  tokens: readonly string[]
  /** Each way to read its chain of owners, outermost first. Empty where it names none. */
  owners: readonly string[][]
  /** Its owner may only be something further out, so a mismatch is no mistake. */
  isOwnerVague: boolean
  /** It stands for something that has no name. */
  isUnnamed: boolean
}

export type Said = Pick<Definition, 'name' | 'owner'>
type Name = { name: string; qualifier?: string; tokens?: string[]; isUnnamed?: boolean }

/** The `#` of `static #count` is part of the name. */
const SEPARATOR = /::|->|[.\\]|(?<! )#|:(?!$)/g
const UNNAMED = /^<[^<>]*\w[^<>]*>$|^\((anonymous|unnamed)\b|^__anon\w+$|^anonymous([a-z]+)?[\da-f]{6,}$|\) callback$/i
/** From the parameters, the type, the value or the arity on. The first brackets of `void (*f)()` hold its name. */
const SIGNATURE = /(?<=\S)(\(| \((?![^()]*\)\()| ?: | -> | = |\/\d+$).*$/s
/** An innermost `<T>` or `[T]` after a name. */
const ARGUMENTS = /(?<=[\p{L}\p{N}_]\s?)(?:<(?:[^<>]|->|=>)*(?<![-=])>|(?<=\S)\[[^[\]]+\])/gu
const NONE: readonly never[] = []

/** Reads the names and owners listed for one file. The first spelling whose key is `defined` is the one meant. */
export function mentionReader(defined: ReadonlyMap<string, unknown>, spelling: Spelling): (said: Said) => Mention {
  const ownerOf = remembering((owner: string) => readOwner(owner, spelling))
  const isKnown = (name: string) => defined.has(keyOf(name, spelling))
  return ({ name: given, owner: said }) => {
    const owner = said ?? ''
    const { chains, isOwnerVague } = ownerOf(owner)
    if (defined.has(given)) return { name: given, key: given, tokens: NONE, owners: chains, isOwnerVague, isUnnamed: false }
    const { name, qualifier, tokens = NONE, isUnnamed = false } = readName(given, owner, isKnown, spelling)
    // In `IList.Add` of `Box`, only one of the two is its owner.
    const owners = qualifier ? [...ownerOf(owner ? `${owner}.${qualifier}` : qualifier).chains, ...chains] : chains
    return { name, key: keyOf(name, spelling), tokens, owners, isOwnerVague, isUnnamed }
  }
}

/** Equal for two names that the language takes for one. Spaces count only between words. */
export function keyOf(name: string, { fold }: Spelling): string {
  const isPlain = !/[^!-~]/.test(name)
  const normal = isPlain ? name : name.normalize(fold === 'NFKC' ? 'NFKC' : 'NFC').replace(/\s*([^\p{L}\p{N}_\s])\s*/gu, '$1')
  return fold === 'case' ? normal.toLowerCase() : normal
}

export function chainOf(owner: string | undefined, spelling: Spelling): string[] {
  return ownerSegments(owner && keyOf(owner, spelling))
}

/** `Map<K, List<V>>::Entry` is `Map::Entry`, and `List[T]` is `List`. */
export function withoutArguments(text: string): string {
  const shorter = /[<[]/.test(text) ? text.replace(ARGUMENTS, '') : text
  return shorter === text ? text : withoutArguments(shorter)
}

function readName(given: string, owner: string, isKnown: (name: string) => boolean, spelling: Spelling): Name {
  if (isKnown(given)) return { name: given }
  const text = (spelling.conventions?.respellName?.(given, lastSegment(withoutArguments(owner))) || given).trim()
  if (text !== given && isKnown(text)) return { name: text }
  if (text === '_' || isUnnamedIn(text, spelling)) return { name: given, isUnnamed: true }
  // Most are plain words, such as locals and imports, with nothing to take off.
  if (/^\w+$/.test(text) && !isKnown(`${text}()`)) return { name: text }

  const head = withoutArguments(text).replace(SIGNATURE, '')
  // The first brackets of `operator()(int)` are its name, and a lone `<` may keep type arguments from closing.
  const heads = [text.replace(SIGNATURE, ''), head, `${head}()`, head.replace(/(?<=\w)\s*[<{].*$/s, '')]
  // A heading or a table may have brackets anywhere.
  for (const each of new Set([...heads, text])) {
    const known = endingsOf(each).find(({ name }) => isKnown(name))
    if (known) return known
  }
  const phrases = heads.flatMap((each) => each.split(/\s+/).map((_, index, words) => words.slice(index).join(' ')))
  const tokens = [...phrases, ...head.split(/[\s,()*&]+/)].filter(isKnown).map((each) => keyOf(each, spelling))
  return { ...(endingsOf(head).at(-1) ?? { name: given }), tokens: [...new Set(tokens)] }
}

/** The text, and what follows each separator in it, longest first. Each comes bare of its quotes or sigil too. */
function endingsOf(text: string): Name[] {
  const endings: Name[] = []
  for (const { 0: separator, index } of [{ 0: '', index: 0 }, ...text.matchAll(SEPARATOR)]) {
    const [name, qualifier] = [text.slice(index + separator.length), text.slice(0, index)]
    endings.push({ name, qualifier }, { name: name.replace(/^[$@%]|^(['"`])(.+)\1$/s, '$2'), qualifier })
  }
  return endings.filter(({ name }) => name !== '')
}

/** As the last word of each part, as the language respells it, and as it is given: `impl Display for &Take<T>` is `Take`. */
function readOwner(owner: string, spelling: Spelling): { chains: string[][]; isOwnerVague: boolean } {
  const respelled = spelling.conventions?.respellOwner?.(owner) ?? owner
  const isNamed = (part: string) => !isUnnamedIn(part, spelling)
  if (respelled === owner && /^\w+((\.|::)\w+)*$/.test(owner) && ownerSegments(owner).every(isNamed))
    return { chains: [chainOf(owner, spelling)], isOwnerVague: false }
  const named = partsOf(respelled).filter(isNamed)
  const words = named.flatMap((part) => part.replace(SIGNATURE, '').match(/[^\s()*&'"`]+(?=[\s()*&'"`]*$)/) ?? [])
  const chains = [words.map((word) => keyOf(word, spelling)), chainOf(respelled, spelling), chainOf(owner, spelling)]
  return { chains: words.length > 0 ? chains : [], isOwnerVague: !isNamed(partsOf(owner).at(-1) ?? '') }
}

// A separator in brackets parts nothing: `(unnamed struct at a.c:1:1)`.
function partsOf(owner: string): string[] {
  const masked = withoutArguments(owner).replace(/\([^()]*\)/g, (group) => group.replace(SEPARATOR, ' '))
  return masked.split(SEPARATOR).filter(Boolean)
}

function isUnnamedIn(text: string, { conventions }: Spelling): boolean {
  return UNNAMED.test(text) || conventions?.unnamed?.test(text) === true
}
