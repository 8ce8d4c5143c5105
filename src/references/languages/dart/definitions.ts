import { z } from 'zod'
import type { Also, LineRange, ReferenceDefinition } from '../../../model/definition.js'
import { listItems, ungrouped } from '../../../model/parameter-list.js'
import type { Signature } from '../../../model/signature.js'
import { validate } from '../../../model/validate.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'

const outlineSchema = z.object({
  element: z.object({
    kind: z.string(),
    name: z.string(),
    flags: z.int(),
    location: z.object({ offset: z.int(), startLine: z.int() }).optional(),
    parameters: z.string().optional(),
    typeParameters: z.string().optional(),
  }),
  // The first takes in doc comments and annotations, and the code does not.
  offset: z.int(),
  codeOffset: z.int(),
  codeLength: z.int(),
  get children() {
    return z.array(outlineSchema).optional()
  },
})

type Outline = z.infer<typeof outlineSchema>

const ABSTRACT = 1
const STATIC = 8

const KINDS: Record<string, string | undefined> = {
  CLASS: 'class',
  CLASS_TYPE_ALIAS: 'class',
  MIXIN: 'mixin',
  ENUM: 'enum',
  EXTENSION: 'extension',
  EXTENSION_TYPE: 'extension',
  FUNCTION_TYPE_ALIAS: 'type',
  TYPE_ALIAS: 'type',
  FUNCTION: 'function',
  METHOD: 'function',
  GETTER: 'function',
  SETTER: 'function',
  CONSTRUCTOR: 'function',
}

const VARIABLES: Record<string, Also | undefined> = {
  TOP_LEVEL_VARIABLE: 'variable',
  FIELD: 'field',
  ENUM_CONSTANT: 'enum-member',
}

const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//g
// A name, its parameters and the start of a body. `if (a) {` and the like are not.
const FUNCTION_HEAD =
  /(?<![\w$.])(?!(?:if|for|while|switch|catch|assert|super|this|return)\b)[\w$]+(?:<[^()]*>)?\((?:[^()]|\([^()]*\))*\)\s*(?:a?sync\*?\s*)?(?:\{|=>)/g

/** The definitions in the analysis server's outline of `source`. */
export function dartDefinitions(outline: unknown, source: string): Parsed {
  const lineOf = lineFinder(source)
  const list = (node: Outline, place: Place, member: boolean): ReferenceDefinition[] => {
    const { element, children = [], codeOffset, codeLength } = node
    const line = element.location?.startLine ?? 1
    const extent = { headerLine: lineOf(headerOffset(node, source)), line, endLine: lineOf(codeOffset + codeLength - 1) }
    const also = VARIABLES[element.kind]
    if (also)
      return [definitionAt(place, { name: element.name, kind: also, also, visibility: visibilityOf(element, place), ...extent })]
    const kind = KINDS[element.kind]
    // The constructor `Point.origin` is the method `origin`, and the unnamed one is the method `Point`.
    const name = element.kind === 'CONSTRUCTOR' ? element.name.replace(/^.*\./, '') : element.name
    const holdsMembers = kind !== undefined && kind !== 'function'
    const inside = { ...(kind && name ? within(place, name) : place), local: place.local || !holdsMembers }
    const held = children.flatMap((child) => list(child, inside, holdsMembers))
    if (!kind || !name || !element.location) return held
    const tags = {
      abstract: element.flags & ABSTRACT,
      static: member && element.flags & STATIC,
      'not public': name.startsWith('_'),
      generic: element.typeParameters,
      accessor: element.kind === 'GETTER' || element.kind === 'SETTER',
      constructor: element.kind === 'CONSTRUCTOR',
      operator: !/^[\w$]/.test(name),
      'multi-line signature': element.parameters && hasLineBreakInParameters(source, element.location.offset),
    }
    const parameters = kind === 'function' ? parameterNames(element.parameters) : undefined
    const facts = { ...extent, parameters, visibility: visibilityOf({ ...element, name }, place), tags }
    const own = definitionAt(place, { name, kind: kind === 'function' && member ? 'method' : kind, ...facts })
    // To list `Point.origin` as `Point` misses it, and invents nothing.
    const ofClass =
      name === element.name
        ? []
        : [definitionAt(place, { name: element.name.replace(/\..*/, ''), kind: 'method', ...extent, debatable: true })]
    return [own, ...ofClass, ...held]
  }
  const { children = [] } = validate(outlineSchema, outline, "The analysis server's outline")
  const definitions = children.flatMap((child) => list(child, TOP, false))
  // The outline leaves out the functions that a closure or an initialiser declares.
  const listed = new Set(definitions.filter(({ also }) => !also).map(({ line }) => line))
  const heads = [...withoutComments(source).matchAll(FUNCTION_HEAD)].map(({ index }) => lineOf(index))
  const unread = heads.filter((line) => !listed.has(line)).map((line): LineRange => [line, line])
  return unread.length > 0 ? { definitions, unread } : definitions
}

// The outline has the list as the analyzer prints it. A name comes last, or before the parameters of `void done(int code)`.
function parameterNames(list: string | undefined): Signature['parameters'] {
  if (!list) return undefined
  return ungrouped(listItems(list.slice(1))).map((item) => /([\w$]+)(?:(?:<.*>)?\(.*\)\??)?$/.exec(lastWord(item))?.[1] ?? {})
}

/** What follows the last space that is in no brackets. */
function lastWord(text: string): string {
  let depth = 0
  for (let at = text.length - 1; at >= 0; at -= 1) {
    if (')>'.includes(text.charAt(at))) depth += 1
    else if ('(<'.includes(text.charAt(at))) depth -= 1
    else if (text[at] === ' ' && depth === 0) return text.slice(at + 1)
  }
  return text
}

// A name with an underscore is private to its library, not to its class.
function visibilityOf({ name, kind }: Outline['element'], { local }: Place): Signature['visibility'] {
  if (local || kind === 'ENUM_CONSTANT') return undefined
  return name.startsWith('_') ? 'private or internal' : 'public'
}

// The first token that is no comment. For a variable, the code starts only at its name.
function headerOffset({ offset, codeOffset }: Outline, source: string): number {
  return codeOffset - withoutComments(source.slice(offset, codeOffset)).trimStart().length
}

function withoutComments(code: string): string {
  return code.replace(COMMENTS, (comment) => ' '.repeat(comment.length))
}

// The outline gives no place for the parameters. This decides only a tag, so a bracket in a string may fool it.
function hasLineBreakInParameters(source: string, nameOffset: number): boolean {
  let depth = 0
  for (let at = nameOffset; at < source.length; at += 1) {
    if (source[at] === '\n') return true
    if (source[at] === '(') depth += 1
    if (source[at] === ')' && --depth === 0) break
  }
  return false
}
