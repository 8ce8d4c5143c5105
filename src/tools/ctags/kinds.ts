import { own } from '../../model/order.js'
import { referenceKind } from '../kinds.js'

type Meanings = Record<string, string>

/** What a ctags kind means, where its name does not say. `ctags --list-kinds-full` lists them all. */
const IN_ANY_LANGUAGE: Meanings = {
  const: 'constant',
  func: 'function',
  generator: 'function',
  getter: 'method',
  member: 'field',
  methodSpec: 'method',
  procedure: 'function',
  prototype: 'function',
  setter: 'method',
  singletonMethod: 'method',
  subroutine: 'function',
  talias: 'type',
  typealias: 'type',
  typedef: 'type',
  var: 'variable',
}

/** By ctags' name for the language. These win over the table above. */
const BY_LANGUAGE: Record<string, Meanings> = {
  // A receiver that another file declares is a scope of unknown kind.
  Go: { unknown: 'type' },
  HTML: { heading1: 'heading', heading2: 'heading', heading3: 'heading' },
  Elixir: { delegate: 'function', guard: 'macro', operator: 'function' },
  // It calls every function a method. One that a type holds becomes a method again.
  Kotlin: { method: 'function' },
  Markdown: Object.fromEntries(
    ['chapter', 'section', 'subsection', 'subsubsection', 'l4subsection', 'l5subsection'].map((kind) => [kind, 'heading']),
  ),
  // Its `class` is a class method, and its `enum` an enumerator.
  ObjectiveC: { class: 'method', enum: 'enumerator', implementation: 'class', interface: 'class' },
  Protobuf: { enumerator: 'enum-value', group: 'message' },
  Python: { member: 'method' },
  SQL: { domain: 'type', field: 'column', procedure: 'procedure' },
  R6Class: { activeBindingFunc: 'method' },
  TypeScript: { alias: 'type' },
}

/** A tag's kind in the reference's words. One that has no counterpart stays as it is, and the report counts it. */
export function kindOfTag(tag: { language: string; kind: string; scopeKind?: string }, known: readonly string[]): string {
  const meaning = (kind: string) => own(own(BY_LANGUAGE, tag.language), kind) ?? own(IN_ANY_LANGUAGE, kind) ?? kind
  return referenceKind(meaning(tag.kind), tag.scopeKind && meaning(tag.scopeKind), known) ?? tag.kind
}
