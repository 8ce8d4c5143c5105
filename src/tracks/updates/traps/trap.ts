import type { TrapEdit } from '../contract.js'

export const TRAP_LANGUAGES = ['typescript', 'python', 'go', 'java'] as const

export type TrapLanguage = (typeof TRAP_LANGUAGES)[number]

/** By path, a file's text. */
export type Files = Record<string, string>

/** An edit that changes, or seems to change, where one call leads. The caller's own file is never touched. */
export interface Trap {
  edit: TrapEdit
  folder: string
  before: Files
  /** The files that the edit writes. */
  after: Files
  /** The file that holds the call. */
  caller: string
  /** The name that it calls. */
  callee: string
}

/**
 * One language's traps. Paths start at the trap's folder, or with `/` at the source's root. `@` stands for the folder's
 * name, and `$` ends a name: it becomes a word that no other trap has, so that no tool can join two of them.
 */
export type Drafts = Partial<Record<TrapEdit, Omit<Trap, 'edit' | 'folder'>>>
