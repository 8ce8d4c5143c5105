// A method's parameters and visibility in Prism's tree, by the same conventions as signature.rb.
import * as prism from '@ruby/prism'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Signature } from '../../../model/signature.js'

type Word = NonNullable<Signature['visibility']>

/** The methods of one `class`, `module` or `class << self`, and what a `def` there gets now. */
export interface Section {
  word: Word
  defined: { method: ReferenceDefinition; onClass: boolean }[]
}

/** What each call makes of the methods that it names. After `module_function` there are two, one of them private. */
const SETTERS = new Map<string, Word>([
  ['public', 'public'],
  ['protected', 'protected'],
  ['private', 'private'],
  ['module_function', 'public or private'],
  ['public_class_method', 'public'],
  ['private_class_method', 'private'],
])

/** Ruby makes these private by itself, which the text does not show. */
const ALWAYS_PRIVATE = ['initialize', 'initialize_copy', 'initialize_clone', 'initialize_dup', 'respond_to_missing?']

export function newSection(): Section {
  return { word: 'public', defined: [] }
}

export function parametersOf({ parameters }: prism.DefNode): Signature['parameters'] {
  return (parameters?.compactChildNodes() ?? []).flatMap<NonNullable<Signature['parameters']>[number]>((node) =>
    node instanceof prism.MultiTargetNode ? { binds: namesIn(node) } : namesIn(node),
  )
}

function namesIn(node: prism.Node): string[] {
  if ('name' in node) return node.name ? [String(node.name)] : []
  return node.compactChildNodes().flatMap(namesIn)
}

/** Gives a method its visibility, and keeps it for a later `private :name`. `given` is that of `private def run`. */
export function addToSection(section: Section, method: ReferenceDefinition, onClass: boolean, given: Word | undefined): void {
  section.defined.push({ method, onClass })
  const word = given ?? (onClass ? 'public' : section.word)
  method.visibility = !onClass && ALWAYS_PRIVATE.includes(method.name) ? 'public or private' : word
}

/** Applies a call such as `private`, and returns what it gives to a definition among its arguments. */
export function setVisibility(section: Section, call: prism.CallNode): Word | undefined {
  const word = call.receiver ? undefined : SETTERS.get(call.name)
  if (!word) return undefined
  const onClass = call.name.endsWith('class_method')
  const given = call.arguments_?.arguments_ ?? []
  if (given.length === 0 && !onClass) section.word = word
  const names = given.map(
    (each) => (each instanceof prism.SymbolNode || each instanceof prism.StringNode) && each.unescaped.value,
  )
  for (const each of section.defined)
    if (each.onClass === onClass && names.includes(each.method.name)) each.method.visibility = word
  return word
}
