import type { Reference } from '../../contract.js'
import { clangReference } from '../clang/language.js'
import type { ClangOptions } from '../clang/options.js'

/** Clang. A file with any error, such as a missing header, is rejected. */
export function c(options: ClangOptions = {}): Reference {
  const kinds = ['struct', 'union', 'enum', 'type', 'function']
  return clangReference({ language: 'c', kinds, extensions: { c: 'c', h: 'c-header' }, hasGraph: true }, options)
}
