import { groupBy } from '../../../../model/order.js'
import type { Declaration, FileGraph, Id } from '../../../graph/contract.js'
import { allowForUnseen } from '../../../graph/unseen.js'
import { outermostFinder } from '../../../graph/written.js'
import type { Occurrence } from './compile.js'
import { type IndexedFile, isDefinition, isImplicit, KINDS, layIndexOver, referenceAt } from './indexed.js'
import type { Module } from './modules.js'
import { extensionId, type Known, sitesOf } from './sites.js'
import type { FileSyntax, Item, Name } from './syntax.js'

interface Declared {
  item: Item
  id: Id
}

const DECLARED_AS = {
  type: 'type',
  alias: 'type',
  extension: 'type',
  function: 'function',
  property: 'function',
  constructor: 'constructor',
  other: 'other',
} as const

/** The language runs these where no name is written: for `x(…)`, `x.anything`, a literal, or a result builder's block. */
const IMPLICIT =
  /^(deinit|callAsFunction|dynamicallyCall|appendInterpolation|appendLiteral|build(Block|Expression|Optional|Either|Array|PartialBlock|FinalResult|LimitedAvailability))$/

export function bindFiles(
  modules: readonly Module[],
  index: ReadonlyMap<string, Occurrence[]>,
  isWanted: (file: FileSyntax) => boolean,
): FileGraph[] {
  const files = modules.flatMap(({ name, files }) =>
    files.filter(isWanted).map((syntax) => {
      const file = layIndexOver(syntax, index.get(syntax.file) ?? [])
      return { file, module: name, declared: file.items.map((item) => ({ item, id: ownId(file, item) })) }
    }),
  )
  const all = [...index.values()].flat()
  const declared = files.flatMap((each) => each.declared)
  const known: Known = {
    items: new Map(declared.map(({ id, item }) => [id, item])),
    names: new Set(declared.map(({ item }) => item.name.text)),
    parents: new Map(all.flatMap(({ usr, parent }) => (parent ? [[usr, parent]] : []))),
  }
  // Where a conformance is declared apart from its methods, the index says there what they implement.
  const overriding = groupBy(
    all.filter(({ overrides }) => overrides.length > 0),
    ({ usr }) => usr,
  )
  const overridesOf = (id: Id) => [...new Set(overriding.get(id)?.flatMap(({ overrides }) => overrides))]
  const moduleNames = new Set(modules.map(({ name }) => name))
  const types = new Map(
    [...groupBy(files, ({ module }) => module)].map(([name, group]) => [name, typesIn(group.flatMap((each) => each.declared))]),
  )
  const graphs = files.map(({ file, module, declared }): FileGraph => {
    const functions = declared.filter(({ item }) => ['function', 'property', 'constructor'].includes(item.kind))
    const functionAt = outermostFinder(functions.map(({ id, item: { start, end } }) => ({ id, start, end })))
    const callerAt = (offset: number) => functionAt(offset)?.id
    return {
      file: file.file,
      declarations: declare(file, declared, known, types.get(module) ?? new Map(), callerAt).map((each) => ({
        ...each,
        overrides: overridesOf(each.id),
      })),
      ...sitesOf(file, known, callerAt),
      imports: file.imports.map(({ module: name, start, isExported }) => ({
        name,
        line: file.lineOf(start),
        to: moduleNames.has(name) ? { package: name } : 'outside',
        reexport: isExported,
      })),
      packages: [module],
    }
  })
  const indexed = new Set(all.map(({ usr }) => usr))
  return allowForUnseen(graphs, (id) => !indexed.has(id))
}

function pathOf({ owner, name }: Item): string {
  return `${owner}.${name.text}`
}

function typesIn(declared: Declared[]): Map<string, Id> {
  return new Map(declared.flatMap(({ id, item }) => (item.kind === 'type' ? [[pathOf(item), id]] : [])))
}

// What is in a branch for another platform is not in the index.
function ownId(file: IndexedFile, { kind, name }: Item): Id {
  const defined = file.occurrences.get(name.at)?.find((each) => isDefinition(each) && !isImplicit(each))
  return (kind !== 'extension' && defined?.usr) || `${file.file}:${name.at}`
}

function declare(
  file: IndexedFile,
  declared: Declared[],
  known: Known,
  ownTypes: ReadonlyMap<string, Id>,
  callerAt: (offset: number) => Id | undefined,
): Declaration[] {
  const typeAt = ({ at }: Name) => referenceAt(file, at, KINDS.type)?.usr
  // An extension is a further part of its type, which the module declares by that name unless the compiler says otherwise.
  const idOf = ({ id, item }: Declared) => {
    if (item.kind !== 'extension') return id
    const extended = typeAt(item.name) ?? ownTypes.get(pathOf(item))
    return extended && known.items.has(extended) ? extended : extensionId(item.name.text)
  }
  const types: Declared[] = []
  return declared.map((each) => {
    const { kind, name, owner, start, end, isRequirement } = each.item
    while (types.length > 0 && (types.at(-1)?.item.end ?? 0) <= start) types.pop()
    const holder = types.at(-1)
    if (DECLARED_AS[kind] === 'type') types.push(each)
    const [line, headerLine, around] = [file.lineOf(name.at), file.lineOf(start), callerAt(name.at)]
    const bases = each.item.bases.map((base) => ({
      name: base.text,
      line: file.lineOf(base.at),
      to: typeAt(base) ?? 'unresolved',
    }))
    return {
      id: idOf(each),
      kind: DECLARED_AS[kind],
      name: name.text,
      owner: owner || undefined,
      line,
      headerLine: headerLine < line ? headerLine : undefined,
      endLine: file.lineOf(end - 1),
      within: around === each.id ? undefined : around,
      of: kind === 'constructor' && holder ? idOf(holder) : undefined,
      prototype: kind === 'extension',
      abstract: isRequirement,
      implicit: IMPLICIT.test(name.text),
      bases: kind === 'alias' ? [] : bases,
      satisfies: bases.flatMap(({ name, to }) => (!known.items.has(to) ? extensionId(name) : kind === 'alias' ? to : [])),
    }
  })
}
