import type { Declaration } from '../../graph/contract.js'
import { hasArguments, textBefore } from '../../graph/written.js'
import type { IndexedFile, Occurrence } from './occurrences.js'

/** `value` is a call of a variable. `use` is anything that cannot be told for a call. */
export type Role = 'call' | 'new' | 'value' | 'use'

const ENDS_AS_NAME = /[\p{ID_Continue}$?!]$/u
const NEW = /\bnew\s+[\w$.\\]*$/
const RUBY_SYMBOL = /(^|[^:]):$/
const PYTHON_PATTERN = /(^|\n)\s*case\b.*$/

/** An index does not say how a name is used, so the text beside it must. `kind` is that of what the name stands for. */
export function roleOf(
  { file, text }: IndexedFile,
  { start, end, meaning }: Occurrence,
  kind: Declaration['kind'] | undefined,
): Role {
  const [before, name, after] = [textBefore(text, start), text.slice(start, end), text.slice(end, end + 5)]
  // The brackets after an operator hold its operand.
  if (!ENDS_AS_NAME.test(name) || meaning.isModule) return 'use'
  if (kind === undefined || kind === 'other') return hasArguments(text, end) ? 'value' : 'use'
  if (kind !== 'function' && NEW.test(before) && !/^[.\\]/.test(after)) return 'new'
  if (kind === 'type') {
    // In other languages `T(x)` may be a pattern, a conversion or a base.
    const isMade = isRuby(file)
      ? /^\.new\b/.test(after)
      : file.endsWith('.py') && after[0] === '(' && !PYTHON_PATTERN.test(before)
    return isMade ? 'new' : 'use'
  }
  // Ruby cannot name a method without calling it, but in a symbol.
  if (isRuby(file) ? RUBY_SYMBOL.test(before) : !hasArguments(text, end)) return 'use'
  // `super().__init__()` calls a constructor by its own name, and makes nothing.
  return kind === 'constructor' && !(name === meaning.name && /[.:]$/.test(before)) ? 'new' : 'call'
}

export function isRuby(file: string): boolean {
  return /\.(rb|rake)$/.test(file)
}
