import type { NameStyle } from './names.js'
import type { Callable, CallForm, Class, Import, Module } from './program.js'

/** What a language has. A trap that needs something else is left out of its programs. */
export type Feature = 'classes' | 'nested classes' | 'nested functions' | 'overloads' | 'namespaces' | 'private' | 'unicode'

/** Text before and after some content, which is indented unless `close` is left out. A name stands on the first line. */
export type Block = [open: string, close?: string]

/** How one language spells a program. Any string may hold several lines. */
export interface Printer {
  style: NameStyle
  has: Feature[]
  /** Endings that are legal in a name here, and in few other languages. */
  endings?: string[]
  indent: string
  /** From the project's folder. */
  path(module: Module): string
  file(module: Module, imports: Import[]): Frame
  class?(type: Class): Block
  callable(callable: Callable): Block
  /** A statement that makes an instance of `type`, named `variable`. */
  instance?(variable: string, type: Class, from: Module): string
  /** That statement writes no call of a constructor, as `Box box;` does not. */
  constructsImplicitly?: boolean
  /** What stands before a call's arguments. */
  callee(to: Callable, form: CallForm, variable: string): string
  body: Body
  comment: Quote
  /** A statement that holds a string of several lines. */
  text: Quote
  /** A statement that runs the program of this name, and never a function. */
  runProgram?(name: string): string
  /** A second file for each module, with its classes and the declarations of its callables. */
  header?: {
    path(module: Module): string
    file(module: Module): Frame
    class?(type: Class): Block
    declare(callable: Callable): string
  }
  /** Manifests and the like, by path. They define nothing that is scored. */
  extras?(modules: Module[], project: string): Record<string, string>
}

export interface Frame {
  head: string[]
  /** The namespaces or classes that hold the whole module, outermost first. */
  wrappers?: [name: string, block: Block][]
  foot?: string
}

export interface Body {
  /** The whole body of a callable that calls nothing. */
  leaf(weight: number): string
  start(weight: number): string
  branch: Block
  add(callee: string, wide: boolean): string
  finish: string
}

export interface Quote {
  open?: string
  line?(text: string): string
  close?: string
}

export const BLOCK_COMMENT: Quote = { open: '/*', close: '*/' }
export const HASH_COMMENT: Quote = { line: (text) => `# ${text}` }

/** The body that most languages share. `declare` is what precedes the first value of `sum`, and `end` closes a statement. */
export function bodyWith(declare: string, branch: Block, end = ''): Body {
  return {
    leaf: (weight) => `return n + ${weight}${end}`,
    start: (weight) => `${declare} n + ${weight}${end}`,
    branch,
    add: (callee, wide) => `sum += ${callee}(n - 1${wide ? ', 0' : ''})${end}`,
    finish: `return sum${end}`,
  }
}

export const IF_PARENS: Block = ['if (n > 0) {', '}']
export const IF_BARE: Block = ['if n > 0 {', '}']

/** A `callee` for languages that reach members with a dot. */
export function dotted(self: string, qualifier: (module: Module) => string, imports = true): Printer['callee'] {
  return (to, form, variable) => {
    if (form === 'self') return `${self}.${to.name}`
    if (form === 'instance') return `${variable}.${to.name}`
    return form === 'bare' || (form === 'imported' && imports) ? to.name : `${qualifier(to.module)}.${to.name}`
  }
}

/** The line, or none. */
export function when(condition: unknown, line: string): string[] {
  return condition ? [line] : []
}
