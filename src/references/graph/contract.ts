import type { LineRange } from '../../model/definition.js'
import type { RunContext } from '../../system/context.js'

/**
 * A compiler that binds the calls, imports and bases of a whole source. It says only what it saw: the scorer decides what
 * counts. It builds, installs and runs nothing, writes nothing to the source, and never guesses a target.
 */
export interface Binder {
  /** Floors are keyed by this name and by `version`, which starts with its numbers. */
  name: string
  version: string
  tier: 'own' | 'de-facto' | 'third-party'
  /** A limit that every table should state. */
  note?: string
  /**
   * Globs, from the source's root, for every file that it may read besides the selected ones: the language's other files,
   * headers, `go.mod`. Their paths and bytes are part of the cache's key. `node_modules` and `.git` never match.
   */
  inputs: readonly string[]
  /** Whatever else decides a result besides the version, such as flags. Unset where `bind` keeps a cache of its own. */
  cacheKey?: string
  /** A `FileGraph` or a `RejectedFile` for each selected file, in any order. Not called when the cache has them. */
  bind(job: BindJob): Promise<unknown[]>
}

/** All paths are absolute, and each list is sorted. */
export interface BindJob {
  root: string
  /** The selected files. */
  files: string[]
  /** The files that match `inputs` and are not selected. They help to bind, and get no answer. */
  others: string[]
  context: RunContext
}

/** A file that does not parse. Edges from it and to it count on neither side. An unknown name or type is no reason for this. */
export interface RejectedFile {
  file: string
  error: string
  /** By default `syntax error`. */
  reason?: string | undefined
}

/** What the compiler saw in one file. Lines count from 1. A list that is left out is empty, and null is as good as left out. */
export interface FileGraph {
  /** Absolute, as in the job. */
  file: string
  declarations: Declaration[]
  calls: CallSite[]
  uses: Use[]
  imports: Import[]
  /** In a language that imports packages or namespaces: those that this file declares something in, each by any unique name. */
  packages?: string[] | undefined
  /** Further packages that it sees with no import of its own, such as enclosing namespaces and C#'s global usings. */
  visible?: string[] | undefined
  /** Code that the compiler passed over, such as an inactive `#if` branch. An edge to a name that is written there is unjudged. */
  unread?: LineRange[] | undefined
  /** What the reference cannot tell here. Such edges from this file are in no recall, and count on neither side. */
  omits?: ('imports' | 'inherits')[] | undefined
}

/**
 * Any text that stands for one function or type throughout the source, and never reaches a report. A prototype and its
 * definition share one, as do the parts of a partial class. Overloads with bodies of their own have one each. For a generic,
 * it is that of the declaration and not of an instance. An id that no selected file declares is outside the corpus.
 */
export type Id = string

/**
 * - an id: the compiler binds it there. Give one for a method outside the corpus too, if `overrides` can hold it.
 * - `outside`: bound to a built-in, a library or something implicit, where no id is needed.
 * - `unresolved`: the compiler cannot tell, as for a missing dependency. It could be anything that has the same name.
 */
export type Target = Id | 'outside' | 'unresolved'

/** Whatever an edge can start or end at, once for each place that declares it. An edge at anything else is contradicted. */
export interface Declaration {
  id: Id
  /**
   * - `function`: also a method, a destructor, an accessor or property with a body, a variable that is defined as a function,
   *   and a default export with no name, as `default`
   * - `other`: a variable, constant, field, enum member, macro or namespace. Leave out those that are local to a function.
   *   Its lines must take in its initializer, as they tell which calls outside any function it holds.
   */
  kind: 'function' | 'constructor' | 'type' | 'other'
  /** For a constructor: its type. */
  of?: Id | undefined
  /** Bare, and spelled as the language's extraction reference spells it. */
  name: string
  /** The enclosing types and namespaces, joined with `.`. Functions of one file, owner and name are overloads. */
  owner?: string | undefined
  /** The line of the name. */
  line: number
  /** Where its header starts, with its decorators, if that is above `line`. */
  headerLine?: number | undefined
  endLine: number
  /** Set if it is local: the outermost named function or constructor around it. The methods of an anonymous class have it too. */
  within?: Id | undefined
  /** It has no body, and another declaration may. Reports name the file of that one. */
  prototype?: boolean | undefined
  /** For an `other`: a function expression with a name, passed or returned. Its calls count for what is around it. */
  callback?: boolean | undefined
  /** A method of an interface, or an abstract or pure virtual one. A prototype is not abstract. */
  abstract?: boolean | undefined
  /** The language runs it where no use can be told, as it does Python's `__iter__`. No edge to it is contradicted. */
  implicit?: boolean | undefined
  /**
   * The methods that a call can name and yet run this one: those that it overrides or implements, inside the corpus or outside,
   * also where only a subclass brings the two together. The nearest are enough, as the scorer follows the chain.
   */
  overrides?: Id[] | undefined
  /** For a type: what it is written to extend, implement or embed. */
  bases?: Base[] | undefined
  /** For a type: the interfaces that it satisfies without saying so, as in Go. Edges to them count on neither side. */
  satisfies?: Id[] | undefined
}

export interface Base {
  /** The last name as written, with no type arguments. Empty where it is computed, and so could be any type. */
  name: string
  line: number
  to: Target
}

/**
 * - `plain`: `f()`, where `f` is no instance method
 * - `qualified`: `pkg.f()`, `Type.f()`, `ns::f()`
 * - `this`: `this.f()`, `self.f()`, `this(…)`, an instance method with no receiver, and in Go the method's own receiver
 * - `super`: `super.f()`, `super(…)`, and any other call that names a base so that no override runs. Say so even if unresolved.
 * - `receiver`: `anything.f()`
 * - `new`: `new T()`, `T{…}`, and `T()` where that is known to construct
 */
export const SHAPES = ['plain', 'qualified', 'this', 'super', 'receiver', 'new'] as const

/** Every call and construction that is written in the source, wherever it stands. A conversion is a `Use`. */
export interface CallSite {
  /**
   * The outermost named function or constructor around it. Unset outside any: at the top level, in an initializer or a
   * decorator, and in a callback there.
   */
  caller?: Id | undefined
  /** The line of the called name. */
  line: number
  /** The last name as written. Unset where there is none, as in `table[key]()`, which could then be any function. */
  name?: string | undefined
  shape: (typeof SHAPES)[number]
  /**
   * The declaration that the compiler picks, by the static type. `dynamic` is a call of a value: a parameter, a field, a
   * pointer, a delegate. That could be any function that is the target of a `Use` anywhere, and unless it is `plain`, any that
   * has its name. For a construction give the type, or the constructor if it is written in the source.
   */
  to: Target | 'dynamic'
  /** Further functions that it could run, where the compiler names some: the candidates of an ambiguous call. */
  candidates?: Id[] | undefined
  /** Besides `to`, it could run the target of any `Use`: some code assigns to this very function, or a decorator wraps it. */
  orValue?: boolean | undefined
}

/**
 * A declaration that code reaches with no written call. An import or export of the name is no use.
 *
 * - With a `line`, it is a mention: a function that is named as a value, as in `map(f)`, `Type::f` and `&f`.
 * - With none, an edge to it counts on neither side: an operator, a getter, an implicit constructor, a macro and what its body
 *   calls, a type that is converted to or passed as a value.
 */
export interface Use {
  caller?: Id | undefined
  line?: number | undefined
  /** Where it is `unresolved`, give `name`. Uses of what is outside the corpus may be left out. */
  to: Target
  name?: string | undefined
}

export interface Import {
  /** As written, with no quotes: `./util.js`, `java.util.List`. Empty where it is computed, and so could be any file. */
  name: string
  line: number
  /** An absolute path, or a name from some file's `packages`. One that is not among the selected files is outside the corpus. */
  to: { file: string } | { package: string } | 'outside' | 'unresolved'
  /** The names that it takes from there. If it is `unresolved`, it could be any file that has one of them. */
  names?: string[] | undefined
  /** Whoever imports this file gets the target too: `export * from`, an `#include`. Edges through it count on neither side. */
  reexport?: boolean | undefined
  /** Absolute paths that a tool may give in its place, which makes it count on neither side: where a re-exported name is defined. */
  also?: string[] | undefined
}
