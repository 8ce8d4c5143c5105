import { lastSegment } from '../../../model/definition.js'
import { groupBy } from '../../../model/order.js'
import type { Declaration, FileGraph, Id } from '../../../references/graph/contract.js'

export interface Placed extends Declaration {
  file: string
}

/** One end of an edge: a type, or a function with its prototypes and overloads. */
export interface Entity {
  kind: Declaration['kind']
  name: string
  /** `Cache.load` */
  label: string
  /** Where it is defined: the file of its longest declaration. */
  file: string
  line: number
  declarations: Placed[]
  /** Set if it is local: the outermost named function around it. */
  within?: Entity | undefined
}

export interface Entities {
  all: Entity[]
  /** Undefined for what is outside the corpus. */
  byId(id: Id | undefined): Entity | undefined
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
  for (const entity of entities.values()) entity.within = byId(entity.declarations[0]?.within)
  return {
    all: [...entities.values()],
    byId,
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
  return `${from.label} -> ${to.label}${to.file === from.file ? '' : ` in ${to.file}`}`
}

// Maps each id to the one that stands for all its overloads. A header can join those that two files define.
function joinOverloads(placed: readonly Placed[]): (id: Id) => Id {
  const joined = new Map<Id, Id>()
  const leaderOf = (id: Id): Id => {
    const next = joined.get(id)
    return next === undefined ? id : leaderOf(next)
  }
  const functions = placed.filter(({ kind }) => kind !== 'type')
  const overloads = groupBy(functions, ({ file, owner = '', name, kind, within = '' }) =>
    [file, owner, name, kind, within].join('\t'),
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
