import { ownerSegments, type ReferenceDefinition } from '../../../model/definition.js'
import { depthOf } from '../rules.js'

/** The file in which a definition stands. */
export interface FileText {
  lines(): readonly string[]
  earlierNames: ReadonlySet<string>
}

/** Reads some of what a pattern may trip on in a definition. It goes by the text, the same in every language. */
export type Reader = (definition: ReferenceDefinition, file: FileText) => string[]

/** A definition's name, found on its line. */
interface Header {
  definition: ReferenceDefinition
  lines: readonly string[]
  line: number
  text: string
  column: number
}

export const READERS: Reader[] = [
  nameTraits,
  depthTraits,
  ofHeader(wordsBefore),
  ofHeader(signatureTraits),
  ofHeader(layoutTraits),
]

const LONG_NAME = 30
const LONG_LINE = 80
const MOST_HEADER_LINES = 30

const NAME_TRAITS: [trait: string, pattern: RegExp][] = [
  ['leading underscore', /^_/],
  ['underscore inside the name', /[^_]_+[^_]/],
  ['digit in the name', /\d/],
  ['capital first letter', /^\p{Lu}/u],
  ['lower-case first letter', /^\p{Ll}/u],
  ['name in capitals', /^[\p{Lu}\d_]{2,}$/u],
  ['capital inside the name', /\p{Ll}\p{Lu}/u],
  ['symbol in the name', /[^\p{L}\p{N}_]/u],
  ['name of one or two characters', /^..?$/u],
  [`name of over ${LONG_NAME} characters`, new RegExp(`^.{${LONG_NAME + 1}}`, 'u')],
]

const PARAMETER_TRAITS: [trait: string, pattern: RegExp][] = [
  ['no parameters', /^\s*$/],
  ['several parameters', /,\s*\S/],
  ['default value of a parameter', /(?<![=!<>])=(?![=>])/],
  ['parameter with a `:` annotation', /(?<!:):(?!:)/],
  ['rest parameter', /(^|,)\s*(\*|\.\.\.)|\.\.\.\s*\w/],
  ['parentheses among the parameters', /\(/],
  ['square brackets among the parameters', /\[/],
  ['braces among the parameters', /\{/],
  ['string among the parameters', /["`]|'[^']*'/],
]

function nameTraits({ name }: ReferenceDefinition, { earlierNames }: FileText): string[] {
  const traits = NAME_TRAITS.filter(([, pattern]) => pattern.test(name)).map(([trait]) => trait)
  if (earlierNames.has(name)) traits.push('name that the file has defined before')
  const firstWord = /^\p{L}\p{Ll}+(?=[_\p{Lu}])/u.exec(name)?.[0]
  if (firstWord) traits.push(`name that starts with \`${firstWord}\``)
  return traits
}

/** An outline may stop at any level, and the tag `nested` marks only the first. */
function depthTraits(definition: ReferenceDefinition): string[] {
  const traits: string[] = []
  for (let depth = depthOf(definition); depth >= 2; depth--) traits.push(`nested ${depth} or more deep`)
  return traits
}

function ofHeader(read: (header: Header) => string[]): Reader {
  return (definition, file) => {
    const { line, name } = definition
    if (!line) return []
    const lines = file.lines()
    const text = lines[line - 1] ?? ''
    const column = columnOfName(text, name)
    return column === undefined ? [] : read({ definition, lines, line, text, column })
  }
}

function layoutTraits({ definition, lines, line, text, column }: Header): string[] {
  const traits = indentation(text)
  if (text.length > LONG_LINE) traits.push(`line of over ${LONG_LINE} characters`)
  if (/\s(#|\/\/|\/\*|--)\s/.test(text.slice(column))) traits.push('comment at the end of the line')
  if (definition.endLine === line) traits.push('all on one line')
  const above = lines[(definition.headerLine ?? line) - 2]?.trim()
  if (above) traits.push(/^(#|\/\/|--|\*|\/\*)/.test(above) ? 'comment on the line above' : 'no blank line above')
  return traits
}

// As a whole word: `d` is also in `def`.
function columnOfName(text: string, name: string): number | undefined {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text[at - 1] ?? '') && !/\w/.test(text[at + name.length] ?? '')) return at
  }
  return undefined
}

/** Modifiers, decorators and the keyword, without what their brackets hold, or the owner in `Shape::area`. */
function wordsBefore({ definition: { headerLine, owner }, lines, line, text, column }: Header): string[] {
  const before = [...lines.slice((headerLine ?? line) - 1, line - 1), text.slice(0, column)].join('\n')
  const words = before.replace(/\([^()]*\)/g, '').match(/@?[\p{L}_][\p{L}\p{N}_]*|\*/gu) ?? []
  return [...new Set(words)].filter((word) => !ownerSegments(owner).includes(word)).map((word) => `\`${word}\` before the name`)
}

function signatureTraits({ definition, lines, line, text, column }: Header): string[] {
  const onLine = text.slice(column + definition.name.length)
  const moreLines = closingIndex(onLine, onLine.indexOf('(') + 1) === undefined ? MOST_HEADER_LINES : 1
  const after = [onLine, ...lines.slice(line, line + moreLines)].join('\n')
  const opening = /^ *(<[^(\n]*>|\[[^(\n]*\])? *\(/.exec(after)
  if (!opening) return ['no parentheses after the name']
  const end = closingIndex(after, opening[0].length)
  if (end === undefined) return []
  const parameters = after.slice(opening[0].length, end)
  const traits = PARAMETER_TRAITS.filter(([, pattern]) => pattern.test(parameters)).map(([trait]) => trait)
  if (opening[1]) traits.push('generic')
  if (parameters.includes('\n')) traits.push('multi-line signature')
  const rest = after.slice(end + 1)
  if (/^\s*->|^: *[\w{[(]/.test(rest)) traits.push('return annotation')
  if (/^ *\n\s*\{/.test(rest)) traits.push('brace on the next line')
  const word = /^ +([a-z]+)\b/.exec(rest)?.[1]
  return word ? [...traits, `\`${word}\` after the parameters`] : traits
}

function closingIndex(text: string, from: number): number | undefined {
  let depth = 1
  for (let index = from; index < text.length; index++) {
    if (text[index] === '(') depth += 1
    if (text[index] === ')') depth -= 1
    if (depth === 0) return index
  }
  return undefined
}

function indentation(text: string): string[] {
  if (text.startsWith('\t')) return ['indented with tabs']
  const spaces = text.length - text.trimStart().length
  return spaces > 0 ? [`indented by ${spaces} spaces`] : []
}
