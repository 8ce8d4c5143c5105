import { type ClangOptions, clangReference } from '../clang/language.js'
import type { Reference } from '../contract.js'

/** Clang, for Objective-C and Objective-C++. A file with any error, such as a missing header, is rejected. */
export function objc(options: ClangOptions = {}): Reference {
  const kinds = ['class', 'protocol', 'category', 'struct', 'union', 'enum', 'type', 'function', 'method']
  const extensions = { m: 'objective-c', mm: 'objective-c++', h: 'objective-c-header' }
  // Apple's platforms have these by default. Elsewhere Clang assumes GCC's runtime, which has no ARC.
  const flags = process.platform === 'darwin' ? [] : ['-fblocks', '-fobjc-runtime=gnustep-1.9']
  return clangReference({ language: 'objc', kinds, extensions, flags }, options)
}
