import type { Feature, Printer } from './printer.js'
import type { Callable, Class, Member, Module, Trap } from './program.js'
import type { Random } from './random.js'

export interface Size {
  /** Of nested functions and classes. Blocks go three times as deep. */
  depth: number
  /** Modules of random calls, and the functions in each. */
  web: [modules: number, functions: number]
  /** The functions of the very large file, and how many of them are scored. */
  large: [functions: number, scored: number]
}

/** What a trap builds its modules with. */
export interface Kit {
  size: Size
  random: Random
  printer: Printer
  modules: Module[]
  has(feature: Feature): boolean
  /** A name that nothing has yet. `change` may alter its words. */
  name(change?: (words: string[]) => string[]): string
  module(role: string, folders?: string[]): Module
  class(parent: Module | Class, role: string): Class
  /** Its calls take its trap. */
  callable(parent: Module | Member, trap: Trap, callees?: Callable[], more?: Partial<Callable>): Callable
}
