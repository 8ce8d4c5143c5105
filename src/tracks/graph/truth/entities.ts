import { lastSegment } from '../../../model/definition.js'
import { groupBy } from '../../../model/order.js'
import type { Declaration, FileGraph, Id } from '../../../references/graph/contract.js'

/** What findings call a file, where it is a caller. */
export const TOP_LEVEL = '<top-level>'

export interface Placed extends Declaration {
  file: string
}

/** One end of an edge: a file, a type, a variable, or a function with its prototypes and overloads. */
export interface Entity {
  kind: Declaration['kind'] | 'file'
  name: string
  /** `Cache.load` */
  label: string
  /** Where it is defined: the file of its longest declaration. */
  file: string
  line: number
  declarations: Placed[]
  /** Set if it is local: the outermost named function around it, or the variable whose initializer it is in. */
  within?: Entity | undefined
  /** For a constructor: its type. */
  of?: Entity | undefined
}

export interface Entities {
  all: Entity[]
  /** Undefined for what is outside the corpus. */
  byId(id: Id | undefined): Entity | undefined
  ofFile(file: string): Entity | undefined
  declaredIn(file: string): readonly Placed[]
  /** The declarations whose text takes in this line, from the innermost to the outermost. */
  around(file: string, line: number): Entity[]
  /** What is declared in the text of a file, a type or a variable. */
  inside(holder: Entity): Entity[]
  constructorsOf(type: Entity): readonly Entity[]
  /** The types that it extends, implements or satisfies, directly or not. */
  ancestors(type: Entity): Set<Entity>
  isAbstract(id: Id): boolean
  /** The ids of all that its declarations override, directly or not. */
  overridden(entity: Entity): Set<Id>
}

export function collectEntities(files: readonly FileGraph[]): Entities {
  const placed = files.flatMap(({ file, declarations }) => declarations.map((declaration) => ({ ...declaration, file })))
  const declarationsOf = groupBy(placed, ({ id }) => id)
  const leaderOf = joinOverloads(placed)
  const entities = new Map([...groupBy(placed, ({ id }) => leaderOf(id))].map(([id, group]) => [id, entityOf(group)]))
  const byId = (id: Id | undefined) => (id === undefined ? undefined : entities.get(leaderOf(id)))
  for (const entity of entities.values()) {
    entity.within = byId(entity.declarations[0]?.within)
    entity.of = byId(entity.declarations[0]?.of)
  }
  const constructors = groupBy(entities.values(), ({ of }) => of)
  const fileEntities = new Map(files.map(({ file }) => [file, fileEntity(file)]))
  const above = ({ declarations }: Entity) =>
    declarations
      .flatMap(({ bases = [], satisfies = [] }) => [...bases.map(({ to }) => to), ...satisfies])
      .flatMap((id) => byId(id) ?? [])
  const inFile = groupBy(placed, ({ file }) => file)
  const spansAt = spanFinder(inFile)
  const declaredInside = ({ kind, file, declarations }: Entity) =>
    kind === 'file'
      ? (inFile.get(file) ?? [])
      : declarations.flatMap(
          (outer) => inFile.get(outer.file)?.filter(({ line, endLine }) => outer.line <= line && endLine <= outer.endLine) ?? [],
        )
  return {
    all: [...entities.values()],
    byId,
    ofFile: (file) => fileEntities.get(file),
    declaredIn: (file) => inFile.get(file) ?? [],
    around: (file, line) => [...new Set(spansAt(file, line).flatMap(({ id }) => byId(id) ?? []))],
    inside: (holder) =>
      holder.kind === 'function' || holder.kind === 'constructor'
        ? []
        : declaredInside(holder).flatMap(({ id }) => byId(id) ?? []),
    constructorsOf: (type) => constructors.get(type) ?? [],
    ancestors: (type) => reachable(above(type), above),
    isAbstract: (id) => declarationsOf.get(id)?.some(({ abstract }) => abstract) ?? false,
    overridden: ({ declarations }) =>
      reachable(
        declarations.flatMap(({ overrides = [] }) => overrides),
        (id) => declarationsOf.get(id)?.flatMap(({ overrides = [] }) => overrides) ?? [],
      ),
  }
}

/** The starts, and all that `next` leads to from them. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const seen = new Set(starts)
  for (const node of seen) for (const each of next(node)) seen.add(each)
  return seen
}

/** Within the file of `from`, this tells an edge from every other. */
export function edgeName(from: Pick<Entity, 'label' | 'file'>, to: Pick<Entity, 'label' | 'file'>): string {
  if (to.label === TOP_LEVEL) return `${from.label} -> ${to.file}`
  return `${from.label} -> ${to.label}${to.file === from.file ? '' : ` in ${to.file}`}`
}

function fileEntity(file: string): Entity {
  return { kind: 'file', name: '', label: TOP_LEVEL, file, line: 1, declarations: [] }
}

// A file is indexed by line when it is first asked about, so that many sites in a long file stay cheap.
function spanFinder(inFile: ReadonlyMap<string, Placed[]>): (file: string, line: number) => Placed[] {
  const indexes = new Map<string, Placed[][]>()
  const start = ({ line, headerLine }: Placed) => headerLine ?? line
  const indexOf = (file: string) => {
    const index: Placed[][] = []
    // Of two on the same lines, a variable or else the later is the inner one.
    const size = (each: Placed) => 2 * (each.endLine - start(each)) + (each.kind === 'other' ? 0 : 1)
    const innermostFirst = (inFile.get(file) ?? []).toReversed().sort((a, b) => size(a) - size(b))
    for (const each of innermostFirst) {
      for (let line = start(each); line <= each.endLine; line++) {
        const spans = index[line] ?? []
        spans.push(each)
        index[line] = spans
      }
    }
    indexes.set(file, index)
    return index
  }
  return (file, line) => (indexes.get(file) ?? indexOf(file))[line] ?? []
}

// Maps each id to the one that stands for all its overloads. A header can join those that two files define.
function joinOverloads(placed: readonly Placed[]): (id: Id) => Id {
  const joined = new Map<Id, Id>()
  const leaderOf = (id: Id): Id => {
    const next = joined.get(id)
    return next === undefined ? id : leaderOf(next)
  }
  const functions = placed.filter(({ kind }) => kind === 'function' || kind === 'constructor')
  const overloads = groupBy(functions, ({ file, owner = '', name, kind, within = '', of = '' }) =>
    [file, owner, name, kind, within, of].join('\t'),
  )
  for (const [first, ...others] of overloads.values()) {
    for (const other of others) {
      if (leaderOf(other.id) !== leaderOf(first.id)) joined.set(leaderOf(other.id), leaderOf(first.id))
    }
  }
  return leaderOf
}

function entityOf(declarations: Placed[]): Entity {
  const length = ({ line, endLine, prototype }: Placed) => (prototype ? -1 : endLine - line)
  const { kind, name, owner, file, line } = declarations.reduce((longest, each) =>
    length(each) > length(longest) ? each : longest,
  )
  return { kind, name, label: owner ? `${lastSegment(owner)}.${name}` : name, file, line, declarations }
}
