import { ownerSegments, type ReferenceDefinition } from '../../../model/definition.js'

/** A definition in its file's text. */
export interface Written {
  definition: ReferenceDefinition
  lines: readonly string[]
}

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

/** What a pattern may trip on in a definition's name and header. It is read from the text, the same in every language. */
export function textTraits(written: Written): string[] {
  const traits = nameTraits(written.definition.name)
  return written.definition.line ? [...traits, ...headerTraits(written, written.definition.line)] : traits
}

function nameTraits(name: string): string[] {
  const traits = NAME_TRAITS.filter(([, pattern]) => pattern.test(name)).map(([trait]) => trait)
  const firstWord = /^\p{L}\p{Ll}+(?=[_\p{Lu}])/u.exec(name)?.[0]
  return firstWord ? [...traits, `name that starts with \`${firstWord}\``] : traits
}

function headerTraits({ definition, lines }: Written, line: number): string[] {
  const text = lines[line - 1] ?? ''
  const start = columnOfName(text, definition.name)
  if (start === undefined) return []
  const first = definition.headerLine ?? line
  const before = [...lines.slice(first - 1, line - 1), text.slice(0, start)].join('\n')
  const after = [text.slice(start + definition.name.length), ...lines.slice(line, line + MOST_HEADER_LINES)].join('\n')
  const traits = [...wordsBefore(before, definition), ...signatureTraits(after), ...indentation(text)]
  if (text.length > LONG_LINE) traits.push(`line of over ${LONG_LINE} characters`)
  if (/\s(#|\/\/|\/\*|--)\s/.test(text.slice(start))) traits.push('comment at the end of the line')
  if (definition.endLine === line) traits.push('all on one line')
  const above = lines[first - 2]?.trim()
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
function wordsBefore(before: string, { owner }: ReferenceDefinition): string[] {
  const words = before.replace(/\([^()]*\)/g, '').match(/@?[\p{L}_][\p{L}\p{N}_]*|\*/gu) ?? []
  return [...new Set(words)].filter((word) => !ownerSegments(owner).includes(word)).map((word) => `\`${word}\` before the name`)
}

function signatureTraits(after: string): string[] {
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
