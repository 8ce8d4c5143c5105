import type { Signature } from './signature.js'

/** What a tool under test lists. */
export interface Definition {
  name: string
  /** Without one, it finds a definition of any kind. */
  kind?: string | null | undefined
  /** The nearest, or more of the chain, joined with `.` or `::`. */
  owner?: string | null | undefined
  line?: number | null | undefined
  /** Its last line. */
  endLine?: number | null | undefined
  /** Its parameters, each as a name or as `{ name }`, or the text of its parameter list. */
  parameters?: readonly (string | { name?: string | null | undefined })[] | string | null | undefined
  /** `public`, `protected`, `private` or `internal`, or the language's own word. */
  visibility?: string | null | undefined
}

/** What a ready adapter may add to a listing. */
export interface Listed extends Definition {
  /** The tool's own word for its kind, where `kind` is the adapter's reading of it. The option `kinds` is keyed by this. */
  toolKind?: string | undefined
  /** The reference's other kinds for which the tool uses that word. */
  otherKinds?: readonly string[] | undefined
  /** @internal The tool gave no owner, and the adapter took this one from what stands around. It can only help. */
  ownerInferred?: boolean | undefined
  /** @internal The tool marked only a part of the definition, so it says nothing about where that ends. */
  endUnknown?: boolean | undefined
  /** @internal The tool gives visibility only for other sorts of definition. */
  visibilityUnknown?: boolean | undefined
}

/** The kinds that `rules.also` can add. */
export const ALSO_KINDS = ['variable', 'field', 'enum-member', 'macro'] as const

/** What `rules.also` can add to the count. */
export const ALSO = [...ALSO_KINDS, 'assigned', 'macro-made'] as const

export type Also = (typeof ALSO)[number]

/** A first and a last line, from 1. */
export type LineRange = [first: number, last: number]

/** What a reference lists. It lists everything, and the rules choose what counts. */
export interface ReferenceDefinition extends Signature {
  name: string
  kind: string
  /** Other names that it goes by, such as a component's file name. */
  aliases?: string[] | undefined
  /** All the enclosing named definitions, joined with `.`. */
  owner?: string | undefined
  /** Other names of its owner, such as the one that a class expression is assigned to. An empty one leaves that owner out. */
  ownerAliases?: string[] | undefined
  /** The text does not settle its owner, as for a Ruby `def` in a block. At its line, none is right, as is any word above it. */
  anyOwner?: boolean | undefined
  /** The line of the name, from 1. */
  line?: number | undefined
  /** Where its header starts, if that is above `line`: the first decorator, attribute, modifier or template header. */
  headerLine?: number | undefined
  /** Where else it may be said to start: at the `let f` of a later `f = …`, or at the function that it holds. */
  otherLines?: number[] | undefined
  /** The line of its last token. */
  endLine?: number | undefined
  /** Where else it may be said to end, as one name of a destructuring may on its own line. */
  otherEndLines?: number[] | undefined
  /** It counts only where `rules.also` has this, and then even if it is debatable. */
  also?: Also | undefined
  /** How many definitions enclose it. Defaults to the number of segments in `owner`. */
  depth?: number | undefined
  /** A function body holds it. */
  local?: boolean | undefined
  /** It, or a definition around it, sits under `if`, `try` or the like. */
  conditional?: boolean | undefined
  /** Tools may list it or not, as they may a forward declaration. It counts on neither side, and excuses one listing of it. */
  debatable?: boolean | undefined
  /** Its syntax, for ranking misses: `async`, `decorated`, `multi-line signature`, `generic`, `operator`… */
  tags?: string[] | undefined
}

export function ownerSegments(owner: string | null | undefined): string[] {
  if (!owner) return []
  // Splitting at a pattern is several times slower, and this runs for every definition.
  const segments = owner.includes('::') ? owner.split(/\.|::/) : owner.includes('.') ? owner.split('.') : [owner]
  return segments.includes('') ? segments.filter(Boolean) : segments
}

/** The nearest owner. Empty where there is none. */
export function lastSegment(owner: string | null | undefined): string {
  return ownerSegments(owner).at(-1) ?? ''
}
