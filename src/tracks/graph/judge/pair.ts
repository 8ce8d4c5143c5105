import type { Id } from '../../../references/graph/contract.js'
import type { Entity } from '../truth/entities.js'
import type { LocatedUse, Site, TrueCall } from '../truth/true-calls.js'
import type { Truth } from '../truth/truth.js'
import { contradicted, type Judgement, type Match, neutral, type Unmatched, unjudged } from './settle.js'

/** What the compiler says of a call from one entity to another. */
export function judgePair(from: Entity, to: Entity, truth: Truth): Judgement<TrueCall> {
  const found = match(from, to, truth)
  if (found) return found
  if (to.kind === 'file') return judgeFileAsCallee(from, to, truth)
  const ids = idsOf(to, truth)
  return (
    convention(from, to, ids, truth) ??
    doubt(from, to, ids, truth) ??
    enclosed(from, to, ids, truth) ??
    contradiction(from, to, truth)
  )
}

// A type and its constructors stand for each other, as callers too.
function match(from: Entity, to: Entity, truth: Truth): Match<TrueCall> | undefined {
  for (const caller of [from, ...truth.entities.constructorsOf(from), ...(from.of ? [from.of] : [])]) {
    const calls = callsReaching(caller, to, truth)
    if (calls.length === 0) continue
    // A file or a class stands for the variables in it. Where it makes that call itself too, each takes an edge of its own.
    const own = calls.filter((call) => call.from === caller)
    const held = calls.filter((call) => call.from !== caller)
    if (own.length === 0) return { is: 'matched', finds: held }
    return { is: 'matched', finds: own, again: held.map((call) => ({ is: 'matched', finds: [call] })) }
  }
  return undefined
}

function callsReaching(from: Entity, to: Entity, truth: Truth): TrueCall[] {
  const { entities } = truth
  const overridden = entities.overridden(to)
  const inheritsIt = (type: Entity) => to.of && entities.constructorsOf(type).length === 0 && entities.ancestors(type).has(to.of)
  const calls = reachesIn(from, truth).flatMap((reach) => {
    const call = truth.callAt(reach)
    if (!call) return []
    // A method that calls the interface that it implements is most often a wrapper, and no recursion.
    const implementsIt = from !== to && !isSuper(reach) && overridden.has(reach.to) && entities.isAbstract(reach.to)
    return call.to === to || call.to === to.of || implementsIt || (call.to.kind === 'type' && inheritsIt(call.to)) ? [call] : []
  })
  return [...new Set(calls)]
}

function judgeFileAsCallee(from: Entity, { file }: Entity, truth: Truth): Unmatched {
  const imports = truth.files.get(from.file)?.imports.some(({ to }) => typeof to === 'object' && 'file' in to && to.file === file)
  const callsInto = reachesIn(from, truth).some((reach) => truth.callAt(reach)?.to.file === file)
  return imports || callsInto ? neutral('file') : contradicted('it calls nothing in that file')
}

// The ids by which a call or a use can reach an entity. Overloads are one callee, so to override one is to override them all.
function idsOf(entity: Entity, { entities }: Truth): Set<Id> {
  const overridden = entities.overridden(entity)
  const same = [entity, entity.of, ...entities.constructorsOf(entity), ...[...overridden].map(entities.byId)]
  return new Set([...overridden, ...same.flatMap((each) => each?.declarations.map(({ id }) => id) ?? [])])
}

// The edge says something true, by another convention than ours.
function convention(from: Entity, to: Entity, ids: Set<Id>, truth: Truth): Unmatched | undefined {
  const { entities } = truth
  const sites = truth.sitesIn(from)
  const own = new Set(to.declarations.map(({ id }) => id))
  const isOwn = (id: Id) => own.has(id)
  if (to.kind === 'other' && reachesIn(from, truth).some((reach) => reachesValue(reach, to, truth))) return neutral('value')
  if (to.kind !== 'function' && truth.usesIn(from).some((use) => ids.has(use.to))) return neutral('implicit')
  if (from === to) return undefined
  if (truth.usesIn(from).some((use) => isOwn(use.to))) return neutral(to.within ? 'local' : 'implicit')
  if (to.within === from) return neutral('local')
  const bound = reachesIn(from, truth).flatMap((reach) => entities.byId(reach.to) ?? [])
  if (bound.some((callee) => [...entities.overridden(callee)].some(isOwn))) return neutral('above')
  if (from.declarations.some(({ id }) => entities.overridden(to).has(id))) return neutral('below')
  const constructed = [from.of, ...sites.map((site) => truth.callAt(site)?.to)]
  if (to.of && constructed.some((type) => type && to.of && entities.ancestors(type).has(to.of))) return neutral('baseConstructor')
  return undefined
}

// A tool that does not know a function may give its calls to the class or the file around it.
function enclosed(from: Entity, to: Entity, ids: Set<Id>, truth: Truth): Unmatched | undefined {
  const namesIt = (inner: Entity) => reachesIn(inner, truth).some((reach) => ids.has(reach.to) || reach.name === to.name)
  const functions = truth.entities.inside(from).filter(({ kind }) => kind === 'function' || kind === 'constructor')
  const verdicts = functions.filter(namesIt).map((inner) => judgePair(inner, to, truth))
  if (verdicts.some(({ is }) => is === 'matched' || is === 'neutral')) return neutral('enclosed')
  return verdicts.find((each): each is Unmatched => each.is === 'unjudged')
}

// Where the binder names the variable that a site calls, no namesake is it.
function reachesValue(reach: Site | LocatedUse, value: Entity, { entities }: Truth): boolean {
  const named = [reach.to, ...(('candidates' in reach && reach.candidates) || [])].flatMap((id) => entities.byId(id) ?? [])
  if (named.length > 0) return named.includes(value)
  return 'shape' in reach && reach.to === 'dynamic' && reach.name === value.name
}

function doubt(from: Entity, to: Entity, ids: Set<Id>, truth: Truth): Unmatched | undefined {
  const names = [to.name, to.of?.name]
  // `super.f()` runs a base's method: never an override, nor anything of the caller's own class.
  const isSibling = from.file === to.file && from.declarations[0]?.owner === to.declarations[0]?.owner
  const sites = truth.sitesIn(from).filter((site) => !(isSuper(site) && isSibling))
  const virtual = [...sites, ...truth.usesIn(from)].find((reach) => ids.has(reach.to) && !isSuper(reach))
  if (virtual && (from !== to || 'shape' in virtual)) return unjudged('it calls a method that this one overrides', virtual.line)
  if (virtual) return neutral('implicit')
  const goesByName = (site: Site) => site.to === 'unresolved' || (site.to === 'dynamic' && site.shape !== 'plain')
  const named = sites.find(
    (site) => (goesByName(site) && site.name && names.includes(site.name)) || site.candidates?.some((id) => ids.has(id)),
  )
  if (named) return unjudged('the compiler cannot tell what this call runs', named.line)
  const used = truth.usesIn(from).find((use) => use.to === 'unresolved' && use.name && names.includes(use.name))
  if (used) return unjudged('the compiler cannot tell what this name stands for', used.line)
  if (to.declarations.some(({ implicit }) => implicit) && to.kind === 'function')
    return unjudged('the language can run it without a written call')
  const isCallback = to.declarations.some(({ callback }) => callback)
  const isValue =
    isCallback || names.some((name) => name && truth.values.names.has(name)) || [...ids].some((id) => truth.values.ids.has(id))
  const isNameless = (site: Site) => site.name === undefined && (site.to === 'dynamic' || site.to === 'unresolved')
  const indirect = sites.find((site) => isNameless(site) || (isValue && (site.to === 'dynamic' || site.orValue)))
  if (indirect && (to.kind !== 'other' || isCallback))
    return unjudged('it calls a value, which could be this function', indirect.line)
  return passedOver(from, to, truth)
}

function passedOver(from: Entity, to: Entity, truth: Truth): Unmatched | undefined {
  const spans = from.kind === 'file' ? [{ file: from.file, line: 1, endLine: Infinity }] : from.declarations
  for (const { file, line, endLine } of spans) {
    const mention = truth.unreadMention(file, (to.of ?? to).name, from.name === to.name ? line + 1 : line, endLine)
    if (mention) return unjudged('the compiler passes over this code', file === from.file ? mention : undefined)
  }
  return undefined
}

function contradiction(from: Entity, to: Entity, truth: Truth): Unmatched {
  const namesake = truth.sitesIn(from).find(({ name }) => name === (to.of ?? to).name || name === to.name)
  if (!namesake) return contradicted('it has no call of that name')
  const bound = truth.entities.byId(namesake.to)
  if (bound) return contradicted(`the compiler binds this call to ${bound.label} in ${bound.file}`, namesake.line)
  if (isSuper(namesake)) return contradicted('this calls the method of a base', namesake.line)
  const target = namesake.to === 'dynamic' ? 'a variable, which never holds that' : 'something outside the corpus'
  return contradicted(`the compiler binds this call to ${target}`, namesake.line)
}

function reachesIn(holder: Entity, truth: Truth): (Site | LocatedUse)[] {
  return [...truth.sitesIn(holder), ...truth.usesIn(holder)]
}

function isSuper(reach: Site | LocatedUse): boolean {
  return 'shape' in reach && reach.shape === 'super'
}
