import type { Reference } from '../../contract.js'
import { clangReference } from '../clang/language.js'
import type { ClangOptions } from '../clang/options.js'

const [source, header] = ['c++', 'c++-header']

/** Clang. A file with any error, such as a missing header, is rejected. */
export function cpp(options: ClangOptions = {}): Reference {
  const kinds = ['class', 'struct', 'union', 'enum', 'type', 'concept', 'function', 'method']
  const extensions = { cc: source, cpp: source, cxx: source, h: header, hh: header, hpp: header, hxx: header }
  return clangReference({ language: 'cpp', kinds, extensions, hasGraph: true }, options)
}
