import type { Facts } from '../facts/answer.js'

/** What a population returns here, once it has made a clean build. */
export interface Updatable {
  /** Brings the index up to date. `changed` has the paths that were written or deleted, for a tool that must be told. */
  update(changed: string[]): unknown
  /** What the index holds now. */
  read(): Facts | Promise<Facts>
}

/** Made on the files of any source. */
export const FILE_EDITS = ['shift', 'delete', 'restore', 'add', 'move', 'undo', 'same-mtime'] as const

/** Those of `editTraps()`. */
export const TRAP_EDITS = ['barrel', 'alias', 'swap', 'base', 'new-export', 'namesake'] as const

export type TrapEdit = (typeof TRAP_EDITS)[number]

export type Edit = (typeof FILE_EDITS)[number] | TrapEdit | 'history'

export const UNSTABLE = 'unstable'

export function metricOf(edit: Edit): string {
  return `converged.${edit}`
}
