import type { CommandOptions } from '../../options.js'

export interface ClangOptions extends CommandOptions {
  /** Such as `-Iinclude` and `-std=c++20`, one argument each. Relative paths start at the corpus source's root. */
  flags?: string[]
  /** The path of a `compile_commands.json`, from the Vitest root. `flags` are added to its own. */
  compileCommands?: string
}

export interface ClangLanguage {
  language: string
  kinds: string[]
  /** Clang's name for the language of each extension. The first is that of any other file. */
  extensions: Record<string, string>
  flags?: string[]
  /** Its calls can be bound. */
  hasGraph?: boolean
}
