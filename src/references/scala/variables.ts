import type { Also } from '../../model/definition.js'
import { walk } from '../syntax/walk.js'
import type { Name, Node } from './tree.js'

/** `node` is what gives it its first and last line. */
export interface Variable {
  name: Name
  node: Node
  also: Also
}

const VALUES = ['Defn.Val', 'Defn.Var', 'Decl.Val', 'Decl.Var']

/** What a `val`, a `var` or an enum's `case` declares. `member` says that a type holds it. */
export function variablesOf(node: Node, { member, local }: { member?: boolean; local?: boolean }): Variable[] {
  if (node.type === 'Defn.RepeatedEnumCase') return (node.cases ?? []).map((name) => ({ name, node: name, also: 'enum-member' }))
  if (node.type === 'Defn.EnumCase' && node.name) return [{ name: node.name, node, also: 'enum-member' }]
  if (!VALUES.includes(node.type ?? '') || (local && !member)) return []
  const found: Variable[] = []
  walk<Node, true>(node.pats, true, ({ type, name }) => {
    if (type === 'Pat.Var' && name) found.push({ name, node, also: member ? 'field' : 'variable' })
    return true
  })
  return found
}

/** The parameters of a class that are fields: those with `val` or `var`, and the first list of a case class. */
export function parameterFields(type: Node): Variable[] {
  const isCase = type.type === 'Defn.EnumCase' || hasModifier(type, 'Mod.Case')
  return (type.ctor?.paramClauses ?? []).flatMap(({ values }, index) =>
    values.flatMap((node): Variable[] => {
      const isField = (isCase && index === 0) || hasModifier(node, 'Mod.ValParam') || hasModifier(node, 'Mod.VarParam')
      return isField && node.name ? [{ name: node.name, node, also: 'field' }] : []
    }),
  )
}

function hasModifier({ mods = [] }: Node, modifier: string): boolean {
  return mods.some(({ type }) => type === modifier)
}
