import type { Declaration, Id } from '../../graph/contract.js'
import { hasArguments, outermostFinder } from '../../graph/written.js'
import type { InformedIndex } from './meaning.js'
import type { Definition, IndexedFile } from './occurrences.js'

export interface Declared extends IndexedFile {
  declarations: Map<Definition, Declaration>
  callerAt(offset: number): Id | undefined
}

/** `SymbolInformation.Kind`: an abstract, interface, protocol, pure virtual, trait or type class method. */
const ABSTRACT_KINDS = [66, 67, 68, 69, 70, 71]
/** Indexers that set no kind start the documentation with the declaration. */
const INTERFACE = /^(?:```\w*\n)?interface /

/** What a file defines, before anything is known of the others. */
export function declare(indexed: IndexedFile, index: InformedIndex): Declared {
  const { file, text, definitions } = indexed
  // Two files can give one symbol to different functions, as two programs' `main`.
  const idOf = (each: Definition) =>
    each.meaning.kind === 'type' ? each.meaning.id : `${file} ${each.meaning.kind ? each.meaning.id : each.start}`
  const callers = definitions.filter((each) => each.extent && ['function', 'constructor'].includes(each.kind ?? ''))
  // From the name on, as a decorator is outside its function.
  const callerOf = outermostFinder(callers.map((each) => ({ id: idOf(each), start: each.start, end: each.extent?.end ?? 0 })))
  const callerAt = (offset: number) => callerOf(offset)?.id
  const called = new Set(
    indexed.references.filter(({ end }) => hasArguments(text, end)).map(({ start, end }) => text.slice(start, end)),
  )
  const interfaces = new Set(
    definitions.filter(({ symbol }) => INTERFACE.test(index.about.get(symbol)?.signature ?? '')).map(idOf),
  )
  const declarations = new Map<Definition, Declaration>()
  let nextLine = text.split('\n').length + 1
  for (const definition of definitions.toReversed()) {
    const { kind, meaning, extent, line, start, end, symbol } = definition
    const written = text.slice(start, end)
    const [id, around] = [idOf(definition), callerAt(start)]
    // A local has no kind. One that is called, or has parameters, may be what a tool lists as a function.
    if (!kind && !called.has(written) && !hasArguments(text, end)) continue
    declarations.set(definition, {
      id,
      kind: kind ?? 'other',
      name: (meaning.kind && meaning.name) || written,
      owner: meaning.owner,
      line,
      headerLine: extent && extent.headerLine < line ? extent.headerLine : undefined,
      // An initializer with no extent ends before the next definition at the latest.
      endLine: extent?.endLine ?? (kind === 'function' ? line : Math.max(line, nextLine - 1)),
      within: around === id ? undefined : around,
      of: kind === 'constructor' ? meaning.holder : undefined,
      abstract: ABSTRACT_KINDS.includes(index.about.get(symbol)?.kind ?? 0) || interfaces.has(meaning.holder ?? ''),
      // Python calls these without naming them.
      implicit: kind === 'function' && /^__\w+__$/.test(meaning.name),
    })
    if (kind) nextLine = line
  }
  return { ...indexed, declarations: new Map([...declarations].reverse()), callerAt }
}
