import { groupBy } from '../../../../model/order.js'
import type { CallSite, Declaration, FileGraph, Id, Use } from '../../../graph/contract.js'
import { allowForUnseen } from '../../../graph/unseen.js'
import type { Analyzer, Answers, Question } from './analyzer.js'
import { importsOf } from './imports.js'
import type { Item } from './items.js'
import type { Site } from './sites.js'
import type { FileSyntax } from './syntax.js'
import { idOf, type Name, type Place } from './tree.js'

interface Source {
  answers: Answers
  items: Map<Id, Item>
  variables: Set<Id>
  /** The names of its functions and types, with their aliases. */
  names: Set<string>
  /** The words in the bodies of the macros of this name, and of the macros that those name. */
  wordsOf(macro: string): Set<string>
}

/** The compiler calls these on a value's behalf, wherever it goes out of scope or is coerced. */
const IMPLICIT = new Set(['drop', 'deref', 'deref_mut'])

/** Asks what the files' names mean, and makes their graphs of that. */
export async function bindFiles(files: readonly FileSyntax[], ask: Analyzer['answer']): Promise<FileGraph[]> {
  const names = namesIn(files)
  const items = new Map(files.flatMap(({ items }) => items.map((item) => [item.declaration.id, item])))
  const variables = new Set(files.flatMap(({ variables }) => variables))
  const answers = await ask(files.flatMap((syntax) => questionsAbout(syntax, names)))
  // No item stands where a macro writes a method. If that is one of a trait, the trait's method stands in.
  const paths = new Set(files.map(({ file }) => file))
  const isMade = (place: Place) => paths.has(place.file) && !items.has(idOf(place)) && !variables.has(idOf(place))
  const made = files.flatMap(({ sites }) => sites.flatMap(({ name }) => (name && answers(name).some(isMade) ? name : [])))
  const inTraits = await ask(made.map((name) => ({ ...name, inTrait: true })))
  const macros = groupBy(
    files.flatMap((each) => each.macros),
    ({ name }) => name,
  )
  const source: Source = {
    answers: (name) => [...inTraits(name).filter((place) => items.has(idOf(place))), ...answers(name)],
    items,
    variables,
    names,
    wordsOf(macro) {
      const words = new Set([macro])
      for (const word of words) for (const each of macros.get(word)?.flatMap(({ words }) => words) ?? []) words.add(each)
      return words
    },
  }
  const graphs = files.map((syntax): FileGraph => {
    const bound = syntax.sites.flatMap((site) => bindSite(site, source))
    const implied = syntax.implied.filter(({ name }) => names.has(name)).map((use) => ({ ...use, to: 'unresolved' }))
    return {
      file: syntax.file,
      declarations: syntax.items.flatMap((item) => declare(item, source)),
      calls: bound.filter((each) => 'shape' in each),
      uses: [...bound.filter((each) => !('shape' in each)), ...implied],
      imports: importsOf(syntax, answers),
      unread: syntax.unread,
    }
  })
  const unseen = new Set([...items].flatMap(([id, { name }]) => (answers(name).length === 0 ? id : [])))
  return allowForUnseen(graphs, (id) => unseen.has(id))
}

// An item's own name means nothing where a `cfg` is off.
function questionsAbout({ items, sites, uses, modules }: FileSyntax, names: ReadonlySet<string>): Question[] {
  return [
    ...items.flatMap(({ declaration, name, traits, aliased, implements: inTrait }) => [
      ...traits,
      ...(aliased ? [aliased] : []),
      ...(declaration.kind === 'other' ? [] : [{ ...name, inTrait }]),
    ]),
    ...sites.flatMap(({ name, role }) => (name && (!['macro', 'value'].includes(role) || names.has(name.text)) ? name : [])),
    ...sites.flatMap(({ namesake }) => (namesake && names.has(namesake.text) ? namesake : [])),
    ...uses.flatMap(({ path }) => path.slice(-2)),
    ...modules,
  ]
}

function namesIn(files: readonly FileSyntax[]): Set<string> {
  return new Set([
    ...files.flatMap(({ items }) => items.map(({ name }) => name.text)),
    ...files.flatMap(({ uses }) => uses.flatMap(({ alias }) => alias ?? [])),
  ])
}

/** What a name stands for. An alias of a type stands for that type. */
function targetOf(name: Name, source: Source, passed = new Set<Id>()): Id | undefined {
  const [place] = source.answers(name)
  const id = place && idOf(place)
  if (!id || passed.has(id)) return id
  const next = source.items.get(id)?.aliased
  return next ? targetOf(next, source, passed.add(id)) : id
}

function declare(item: Item, source: Source): Declaration[] {
  const { declaration, name } = item
  if (item.implements) {
    const overrides = source
      .answers(name)
      .map(idOf)
      .filter((id) => id !== declaration.id)
    const isOfLanguage = IMPLICIT.has(name.text) && !overrides.some((id) => source.items.has(id))
    return [{ ...declaration, overrides, implicit: isOfLanguage }]
  }
  const bases = item.traits.map((trait) => ({ name: trait.text, line: trait.line, to: targetOf(trait, source) ?? 'unresolved' }))
  if (item.syntax !== 'IMPL') return [{ ...declaration, bases }]
  const type = source.items.get(targetOf(name, source) ?? '')
  if (type) return [{ ...declaration, id: type.declaration.id, prototype: true, bases }]
  // No tool need have a node for `Box<T>` or `T`, which the source does not define.
  return [{ ...declaration, prototype: true, satisfies: bases.map(({ to }) => to) }]
}

function bindSite({ name, line, caller, role, inMacro, namesake }: Site, source: Source): (CallSite | Use)[] {
  if (!name) return [{ caller, line, shape: 'plain', to: 'dynamic' }]
  const byName = (name: string): Use => ({ caller, to: 'unresolved', name })
  if (role === 'field') return [{ caller, line, name: name.text, shape: 'receiver', to: 'dynamic' }]
  // Under a `cfg` that is off it knows no variables, and would take one for the module's function of that name.
  const isInDoubt = namesake && source.names.has(name.text) && source.answers(namesake).length === 0
  const to = isInDoubt ? undefined : targetOf(name, source)
  if (role === 'macro') {
    const inBody = [...source.wordsOf(name.text)].filter((word) => source.names.has(word)).map(byName)
    return to ? [{ caller, to }, ...inBody] : inBody
  }
  const item = source.items.get(to ?? '')
  const kind = item?.declaration.kind
  if (role === 'value' || (inMacro && (role === 'new' || kind === 'type'))) {
    if (!to) return source.names.has(name.text) ? [byName(name.text)] : []
    return item ? [{ caller, to, line: kind === 'function' && !inMacro ? line : undefined }] : []
  }
  const site = { caller, line, name: name.text, shape: role }
  if (!to) return [{ ...site, to: 'unresolved' }]
  if (source.variables.has(to) || item?.syntax === 'CONST' || item?.syntax === 'STATIC') return [{ ...site, to: 'dynamic' }]
  if (kind === 'type') return [{ ...site, shape: 'new', to }]
  // `Kind::A(1)` makes a value of the enum, and tools end that edge at either, or have none.
  if (item?.syntax === 'VARIANT')
    return [
      { caller, to },
      { caller, to: item.parent ?? to },
    ]
  // For `x.into()` it answers with the `from` that the standard library calls in turn. So too for `to_string` and `parse`.
  const isPassedOn = item && (role === 'this' || role === 'receiver') && item.name.text !== name.text
  return isPassedOn
    ? [
        { ...site, to: 'outside' },
        { caller, to },
      ]
    : [{ ...site, to }]
}
