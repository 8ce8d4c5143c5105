/** What makes a definition or a call hard to get right. */
export type Trap =
  | 'plain'
  | 'across files'
  | 'method'
  | 'same name in one file'
  | 'same name in two files'
  | 'same-name delegation'
  | 'overload'
  | 'recursion'
  | 'mutual recursion'
  | 'nested function'
  | 'nested class'
  | 'nested blocks'
  | 'deep folder'
  | 'unusual name'
  | 'beside decoys'
  | 'very large file'
  | 'many namesakes'
  | 'many callers'

/** One file of a program, in no language yet. It calls only into itself and earlier modules. */
export interface Module {
  project: string
  /** In snake case. */
  name: string
  /** A module that has folders imports nothing. */
  folders: string[]
  members: Member[]
}

export type Member = Callable | Class

export interface Class {
  is: 'class'
  name: string
  module: Module
  parent?: Class
  members: Member[]
}

/**
 * A function or method of one integer. It returns `n + weight`, plus, if `n > 0`, what each callee returns for `n - 1`.
 * So running a program shows whether the language binds each call as the model does.
 */
export interface Callable {
  is: 'callable'
  name: string
  module: Module
  parent?: Member
  members: Callable[]
  calls: Call[]
  weight: number
  trap: Trap
  /** Private to its file, where the language can say so. */
  hidden?: boolean
  /** An overload that takes a second integer. */
  wide?: boolean
  /** Another callable has its name. */
  collides?: boolean
  /** How many `if` blocks hold its calls. */
  blocks?: number
  /** Its comments and strings seem to define `ghost`, and to call `mention` and the callable itself. */
  decoy?: { ghost: string; mention: string }
  /** It runs a program that has its own name. */
  wrapsProgram?: boolean
  /** It only makes its file large. */
  filler?: boolean
}

export interface Call {
  to: Callable
  trap: Trap
}

/** How a call names its target. */
export type CallForm = 'bare' | 'imported' | 'qualified' | 'self' | 'instance'

export function formOf(from: Callable, to: Callable): CallForm {
  if (to.parent?.is === 'class') return to.parent === from.parent ? 'self' : 'instance'
  if (to.module === from.module) return 'bare'
  // Any seeded number would do to mix the two forms.
  return to.collides || to.weight % 3 === 0 ? 'qualified' : 'imported'
}

export interface Import {
  module: Module
  /** The functions that are called by their bare name. */
  functions: string[]
  /** The outermost classes that are instantiated. */
  classes: string[]
  /** Some call names the module. */
  qualified: boolean
}

export function importsOf(module: Module): Import[] {
  const imports = new Map<Module, Import>()
  for (const from of callablesIn(module.members)) {
    for (const { to } of from.calls) {
      if (to.module === module) continue
      const entry = imports.get(to.module) ?? { module: to.module, functions: [], classes: [], qualified: false }
      imports.set(to.module, entry)
      const form = formOf(from, to)
      const [names, name] = form === 'instance' ? [entry.classes, classPath(to.parent)[0]] : [entry.functions, to.name]
      if (form === 'qualified') entry.qualified = true
      else if (name && !names.includes(name)) names.push(name)
    }
  }
  return [...imports.values()]
}

export function callablesIn(members: readonly Member[]): Callable[] {
  return members.flatMap((member) => [...(member.is === 'callable' ? [member] : []), ...callablesIn(member.members)])
}

/** The names of a class and of those around it, outermost first. */
export function classPath(member: Member | undefined): string[] {
  return member?.is === 'class' ? [...classPath(member.parent), member.name] : []
}

export function isMethod({ parent }: Callable): boolean {
  return parent?.is === 'class'
}

export function isLocal({ parent }: Callable): boolean {
  return parent?.is === 'callable'
}

/** The module's folders and name. */
export function stepsTo({ folders, name }: Module): string[] {
  return [...folders, name]
}
