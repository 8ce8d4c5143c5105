import type { Also } from '../../../model/definition.js'
import { walk } from '../syntax/walk.js'
import type { Name, Node } from './tree.js'

/** `node` is what gives it its first and last line. */
export interface Variable {
  name: Name
  node: Node
  kind: Also
  debatable?: boolean
}

const VALUES = ['Defn.Val', 'Defn.Var', 'Decl.Val', 'Decl.Var']

/**
 * What a `val`, a `var` or an enum's `case` declares. `member` says that a type holds it.
 * A function's own lines take in its locals. Those of any other block are listed, as debatable.
 */
export function variablesOf(
  node: Node,
  { member, local, inFunction }: { member?: boolean; local?: boolean; inFunction?: boolean },
): Variable[] {
  if (node.type === 'Defn.RepeatedEnumCase') return (node.cases ?? []).map((name) => ({ name, node: name, kind: 'enum-member' }))
  if (node.type === 'Defn.EnumCase' && node.name) return [{ name: node.name, node, kind: 'enum-member' }]
  if (!VALUES.includes(node.type ?? '') || (inFunction && !member)) return []
  const found: Variable[] = []
  walk<Node, true>(node.pats, true, ({ type, name }) => {
    if (type === 'Pat.Var' && name) found.push({ name, node, kind: member ? 'field' : 'variable', debatable: local && !member })
    return true
  })
  return found
}

/** A class's parameters. Those with `val` or `var` are fields, as is the first list of a case class. The rest may become fields. */
export function parameterFields(type: Node): Variable[] {
  const isCase = type.type === 'Defn.EnumCase' || hasModifier(type, 'Mod.Case')
  return (type.ctor?.paramClauses ?? []).flatMap(({ values }, index) =>
    values.flatMap((node): Variable[] => {
      const isField = (isCase && index === 0) || hasModifier(node, 'Mod.ValParam') || hasModifier(node, 'Mod.VarParam')
      return node.name ? [{ name: node.name, node, kind: 'field', debatable: !isField }] : []
    }),
  )
}

function hasModifier({ mods = [] }: Node, modifier: string): boolean {
  return mods.some(({ type }) => type === modifier)
}
