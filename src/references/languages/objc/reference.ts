import type { Reference } from '../../contract.js'
import { clangReference } from '../clang/language.js'
import type { ClangOptions } from '../clang/options.js'

/** Clang, for Objective-C and Objective-C++. A file with any error, such as a missing header, is rejected. */
export function objc(options: ClangOptions = {}): Reference {
  const kinds = ['class', 'protocol', 'category', 'struct', 'union', 'enum', 'type', 'function', 'method']
  const extensions = { m: 'objective-c', mm: 'objective-c++', h: 'objective-c-header' }
  // Off Apple's platforms Clang assumes GCC's runtime, under which properties and class extensions have no storage.
  const flags = process.platform === 'darwin' ? [] : ['-fobjc-runtime=gnustep-1.9']
  return clangReference({ language: 'objc', kinds, extensions, flags }, options)
}
