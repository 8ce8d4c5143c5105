export const VISIBILITIES = ['public', 'protected', 'private', 'internal'] as const

export type Visibility = (typeof VISIBILITIES)[number]

/** A parameter that a plain name does not describe. One with no name, as in C's `int f(int)`, is `{}`. */
export interface Parameter {
  /** Without its sigil. */
  name?: string | undefined
  /** What callers write for it, where that is not its name: the `from` of Swift's `from start: Int`. */
  label?: string | undefined
  /** The names in a pattern that takes it apart: `a` and `b` in `{ a, b }`. */
  binds?: string[] | undefined
  /** It is the object that a method is called on, such as `self`, so a tool may leave it out. */
  receiver?: boolean | undefined
}

/** What a reference says about a definition's signature. What it leaves unset is not judged. */
export interface Signature {
  /** In order. Marks such as a bare `*` or `...` are no parameters. */
  parameters?: (string | Parameter)[] | undefined
  /** Several words can be right: Go's `name` is `private or internal`. */
  visibility?: Visibility | `${Visibility} or ${Visibility}` | `${Visibility} or ${Visibility} or ${Visibility}` | undefined
}
