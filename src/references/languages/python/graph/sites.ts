/** What sites.py prints for a file that parses. A function or class is known by its line. */
export interface FileSites {
  file: string
  definitions: Definition[]
  /** Those outside any function. */
  variables: (Name & { owner: string; endLine: number })[]
  calls: Call[]
  mentions: (Name & { caller: number | null; isRead: boolean })[]
  imports: ImportedName[]
  /** The attributes that are assigned to. */
  assigned: string[]
}

/** The last name of an expression, which is empty if it has none, and where it ends. */
export interface Name {
  name: string
  line: number
  column: number
}

export interface Definition {
  isClass: boolean
  name: string
  owner: string
  line: number
  /** Where the name starts. */
  column: number
  headerLine: number
  endLine: number
  /** The outermost function around it. */
  caller: number | null
  /** The class whose member it is. */
  holder: number | null
  decorators: string[]
  bases: Name[]
}

export interface Call extends Name {
  caller: number | null
  /** The nearest class around it. */
  holder: number | null
  /** The `a` of `a.f()`. That of `super().f()` is named `super()`. */
  receiver?: Name
}

/** `import module`, or one name of `from module import name`. */
export interface ImportedName {
  module: string
  name?: string
  alias: string | null
  line: number
}

/** By where its name starts. */
export function variableId(file: string, line: number, column: number): string {
  return `${file}:${line}:${column}`
}

export function idAt(file: string, line: number): string {
  return `${file}:${line}`
}
