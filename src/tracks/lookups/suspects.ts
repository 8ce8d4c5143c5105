import { groupBy } from '../../model/order.js'
import type { Id } from '../../references/graph/contract.js'
import type { Entity } from '../graph/truth/entities.js'
import type { Truth } from '../graph/truth/truth.js'

/** Asking the judge about every pair would be quadratic. This gives, for one caller, all that it might not contradict. */
export function suspectFinder(truth: Truth): (from: Entity) => Entity[] {
  const { entities, values, files } = truth
  const { all } = entities
  const named = groupBy(all, ({ name }) => name)
  const locals = groupBy(all, ({ within }) => within)
  const overriders = groupBy(
    all.flatMap((entity) => Array.from(entities.overridden(entity), (id) => ({ id, entity }))),
    ({ id }) => id,
  )
  const kinOf = (entity: Entity): Entity[] => {
    const type = entity.of ?? entity
    const above = [...entities.overridden(entity)].flatMap((id) => entities.byId(id) ?? [])
    return [entity, type, ...above, ...[type, ...entities.ancestors(type)].flatMap(entities.constructorsOf)]
  }
  const behind = (id: Id): Entity[] => {
    const entity = entities.byId(id)
    const ids = entity?.declarations.map((each) => each.id) ?? [id]
    return [...(entity ? kinOf(entity) : []), ...ids.flatMap((each) => overriders.get(each) ?? []).map((each) => each.entity)]
  }
  const withName = (name: string | undefined) => (name === undefined ? [] : (named.get(name) ?? []).flatMap(kinOf))
  const implicit = all.filter(({ declarations }) => declarations.some((each) => each.implicit))
  const passed = [...new Set([...[...values.ids].flatMap(behind), ...[...values.names].flatMap(withName)])]

  const suspects = new Map<Entity, Entity[]>()
  const find = (from: Entity): Entity[] => {
    const spans = from.kind === 'file' ? [{ file: from.file, line: 1, endLine: Infinity }] : from.declarations
    const hasUnread = spans.some(({ file, line, endLine }) =>
      files.get(file)?.unread?.some(([first, last]) => first <= endLine && line <= last),
    )
    if (hasUnread) return all
    const holders = [from, ...(from.of ? [from.of] : []), ...entities.constructorsOf(from), ...entities.inside(from)]
    const [sites, uses] = [holders.flatMap(truth.sitesIn), holders.flatMap(truth.usesIn)]
    if (sites.some(({ name, to }) => name === undefined && (to === 'dynamic' || to === 'unresolved'))) return all
    const ids = [...from.declarations.map(({ id }) => id), ...sites.flatMap(({ candidates = [] }) => candidates)]
    return [
      ...new Set([
        ...ids.flatMap(behind),
        ...[...sites, ...uses].flatMap(({ to, name }) => [...behind(to), ...withName(name)]),
        ...(locals.get(from) ?? []),
        ...implicit,
        ...(sites.some(({ to, orValue }) => to === 'dynamic' || orValue) ? passed : []),
      ]),
    ]
  }
  return (from) => {
    const known = suspects.get(from) ?? find(from)
    suspects.set(from, known)
    return known
  }
}
