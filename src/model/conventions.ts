/**
 * How tools write one language, beyond what is read in every language: keywords, parameters and type arguments around a
 * name, and `.`, `::` or `#` after an owner. A name or an owner that is right as it is given is never respelled.
 */
export interface Conventions {
  /** A listed name as the reference spells it. It may put an owner in front. `owner` is the last segment of the one listed. */
  respellName?(name: string, owner: string): string
  /** A listed owner as the reference spells it. */
  respellOwner?(owner: string): string
  /** What tools call something that has no name, besides the likes of `<anonymous>`. */
  unnamed?: RegExp
  /** What tools may leave off the front of a name. */
  sigil?: RegExp
  /** By a definition's kind or tag, the other kinds that it is rightly listed as: `{ record: ['struct'] }`. */
  otherKinds?: Record<string, readonly string[]>
  /** How a comment in several lines opens a line and closes, if not as in C. */
  blockComment?: readonly [open: RegExp, close: RegExp]
  /** A line above a header that a tool may take for its start, as it may a comment. */
  leadIn?: RegExp
  /** Whether a line of a function may bind this name, as a local variable, a parameter or a key. By default, unless it only calls it. */
  binds?(name: string, line: string): boolean
  /** A body has no closing token, so a span may take in the blank lines and comments after it. */
  openEnded?: boolean
}

/** What decides whether two texts are one name. A reference is one. */
export interface Spelling {
  /** How the language itself equates names, beyond NFC. */
  fold?: 'NFKC' | 'case' | undefined
  conventions?: Conventions | undefined
}
