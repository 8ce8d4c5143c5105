import type { Spelling } from '../model/conventions.js'
import { lastSegment, ownerSegments } from '../model/definition.js'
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

export interface Said {
  name: string
  owner?: string | null | undefined
}

const SEPARATOR = /::|->|[.#\\]|:(?!$)/g
const UNNAMED = /^<[^<>]*\w[^<>]*>$|^\((anonymous|unnamed)\b|^__anon\w+$|^anonymous([a-z]+)?[\da-f]{6,}$|\) callback$/i
/** From the parameters, the type, the value or the arity on. The first brackets of `void (*f)()` hold its name. */
const SIGNATURE = /(?<=\S)(\(| \((?![^()]*\)\()| ?: | -> | = |\/\d+$).*$/s
/** An innermost `<T>` or `[T]` after a name. */
const ARGUMENTS = /(?<=[\p{L}\p{N}_]\s?)(?:<(?:[^<>]|->|=>)*(?<![-=])>|(?<=\S)\[[^[\]]+\])/gu
const NONE: readonly never[] = []

/** Reads the names and owners listed for one file. The first spelling that `isDefined` accepts is the one meant. */
export function mentionReader(isDefined: (key: string) => boolean, spelling: Spelling): (said: Said) => Mention {
  const chainsOf = remembering((owner: string) => readOwner(owner, spelling))
  const isVague = remembering((owner: string) => owner !== '' && isUnnamedIn(partsOf(owner).at(-1) ?? '', spelling))
  return (said) => {
    const { name, qualifier = '', tokens = NONE, isUnnamed = false } = readName(said, isDefined, spelling)
    const owner = said.owner ?? ''
    // In `IList.Add` of `Box`, only one of the two is its owner.
    const owners = qualifier && owner ? [...chainsOf(`${owner}.${qualifier}`), ...chainsOf(owner)] : chainsOf(qualifier || owner)
    return { name, key: keyOf(name, spelling), tokens, owners, isOwnerVague: isVague(owner), isUnnamed }
  }
}

/** Equal for two names that the language takes for one. Spaces count only between words. */
export function keyOf(name: string, { fold }: Spelling): string {
  const normal = /^[!-~]*$/.test(name)
    ? name
    : name.normalize(fold === 'NFKC' ? 'NFKC' : 'NFC').replace(/\s*([^\p{L}\p{N}_\s])\s*/gu, '$1')
  return fold === 'case' ? normal.toLowerCase() : normal
}

export function chainOf(owner: string | undefined, spelling: Spelling): string[] {
  return ownerSegments(owner).map((segment) => keyOf(segment, spelling))
}

/** `Map<K, List<V>>::Entry` is `Map::Entry`, and `List[T]` is `List`. */
export function withoutArguments(text: string): string {
  const shorter = text.replace(ARGUMENTS, '')
  return shorter === text ? text : withoutArguments(shorter)
}

interface Name {
  name: string
  qualifier?: string
  tokens?: string[]
  isUnnamed?: boolean
}

function readName({ name: given, owner }: Said, isDefined: (key: string) => boolean, spelling: Spelling): Name {
  const isKnown = ({ name }: Name) => isDefined(keyOf(name, spelling))
  if (isKnown({ name: given })) return { name: given }
  const text = (spelling.conventions?.respellName?.(given, lastSegment(withoutArguments(owner ?? ''))) || given).trim()
  if (isKnown({ name: text })) return { name: text }
  if (text === '_' || isUnnamedIn(text, spelling)) return { name: given, isUnnamed: true }
  // Most are plain words, such as locals and imports, with nothing to take off.
  if (/^\w+$/.test(text) && !isKnown({ name: `${text}()` })) return { name: text }

  // The marks of `static #count` and `inline operator()` are part of the name.
  const afterKeywords = Array.from(text.matchAll(/[a-z]+ /gy), ({ 0: word, index }) => ({
    name: text.slice(index + word.length),
  }))
  const marked = afterKeywords.find((each) => /\W/.test(each.name) && isKnown(each))
  if (marked) return { name: given, tokens: [keyOf(marked.name, spelling)] }

  const head = withoutArguments(text).replace(SIGNATURE, '')
  // The first brackets of `operator()(int)` are its name, and a lone `<` may keep type arguments from closing.
  // A heading or a table may have brackets anywhere.
  const heads = [text.replace(SIGNATURE, ''), head, `${head}()`, head.replace(/(?<=\w)\s*[<{].*$/s, ''), text]
  const known = [...new Set(heads)].flatMap(endingsOf).find(isKnown)
  if (known) return known
  const words = head.split(/[\s,()*&]+/)
  const phrases = Array.from(head.matchAll(/\s+/g), ({ index }) => head.slice(index).trim())
  const tokens = [...phrases, ...words].map((each) => keyOf(each, spelling)).filter(isDefined)
  return { ...(endingsOf(head).at(-1) ?? { name: given }), tokens: [...new Set(tokens)] }
}

/** The text, and what follows each separator in it, longest first. Each comes bare of its quotes or sigil too. */
function endingsOf(text: string): Name[] {
  const cuts = Array.from(text.matchAll(SEPARATOR), ({ 0: separator, index }) => ({
    name: text.slice(index + separator.length),
    qualifier: text.slice(0, index),
  }))
  return [{ name: text }, ...cuts]
    .flatMap((each) => [each, { ...each, name: each.name.replace(/^[$@%]|^(['"`])(.+)\1$/s, '$2') }])
    .filter(({ name }) => name !== '')
}

/** As it is given, as the language respells it, and as the last word of each part: `impl Display for &Take<T>` is `Take`. */
function readOwner(owner: string, spelling: Spelling): string[][] {
  if (owner === '') return []
  const respelled = spelling.conventions?.respellOwner?.(owner) ?? owner
  if (respelled === owner && /^\p{L}[\p{L}\d]*$/u.test(owner) && !isUnnamedIn(owner, spelling)) return [[keyOf(owner, spelling)]]
  const named = partsOf(respelled).filter((part) => !isUnnamedIn(part, spelling))
  const words = named.flatMap((part) => part.replace(SIGNATURE, '').match(/[^\s()*&'"`]+(?=[\s()*&'"`]*$)/) ?? [])
  if (words.length === 0) return []
  return [words.map((word) => keyOf(word, spelling)), chainOf(respelled, spelling), chainOf(owner, spelling)]
}

// A separator in brackets parts nothing: `(unnamed struct at a.c:1:1)`.
function partsOf(owner: string): string[] {
  const masked = withoutArguments(owner).replace(/\([^()]*\)/g, (group) => group.replace(SEPARATOR, ' '))
  return masked.split(SEPARATOR).filter(Boolean)
}

function isUnnamedIn(text: string, { conventions }: Spelling): boolean {
  return UNNAMED.test(text) || conventions?.unnamed?.test(text) === true
}
