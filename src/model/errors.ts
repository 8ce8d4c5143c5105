/** A mistake that the user can mend. The message names the cause and the remedy. */
export class RecallError extends Error {
  override name = 'RecallError'
}

/** This machine lacks the reference, the tool or the corpus. The message says how to get it. */
export class Unmeasured extends Error {
  override name = 'Unmeasured'
}

// By name, since Vite may load a second copy of this module beside Node's.
export function isUnmeasured(error: unknown): error is Unmeasured {
  return error instanceof Error && error.name === 'Unmeasured'
}

export function isRecallError(error: unknown): error is RecallError {
  return error instanceof Error && error.name === 'RecallError'
}

export function messageOf(error: unknown): string {
  return hasField(error, 'message') ? String(error.message) : String(error)
}

/** The `code` of a Node system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return hasField(error, 'code') ? String(error.code) : undefined
}

function hasField<Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === 'object' && value !== null && key in value
}
