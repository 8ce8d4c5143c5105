import type { Expression, Node } from 'luaparse'
import type { Also, ReferenceDefinition } from '../../../model/definition.js'
import { definitionAt, type Place, within } from '../syntax/place.js'
import { pathOf, valuesOf } from './bindings.js'

/**
 * What a statement or a table stores besides functions: the fields of tables, and the variables outside any function.
 * `declared` holds the variables so far, since to assign to one again defines nothing, though some tools list it.
 */
export function variablesIn(node: Node, place: Place, declared: Set<string>): ReferenceDefinition[] {
  return assignmentsIn(node).flatMap(([target, value]) => {
    const path = pathOf(target)
    if (!path || (value && valuesOf(value).some(({ type }) => type === 'FunctionDeclaration'))) return []
    const { name, line, tables } = path
    const describe = (holder: Place, kind: Also, isNew = true) => {
      // `local a = require "a"` is an import, and what a function stores is set rather than declared.
      // The keys of a table are as often data, as in `{ ['<='] = 4 }`.
      const isDebatable = !isNew || place.local || isRequire(value) || node.type === 'TableConstructorExpression'
      const counted = isDebatable ? { debatable: true } : { also: kind }
      return [definitionAt(holder, { name, kind, line, endLine: (value ?? target).loc?.end.line, ...counted })]
    }
    if (node.type === 'TableConstructorExpression') return describe(place, 'field')
    if (tables.length > 0) return describe(within(place, tables.join('.')), 'field')
    const isNew = node.type === 'LocalStatement' || !declared.has(name)
    // A named function's own lines take in its locals.
    if ((place.local && place.owners.length > 0) || target.type !== 'Identifier') return []
    if (!place.local) declared.add(name)
    return describe(place, 'variable', isNew && name !== '_' && !node.type.startsWith('For'))
  })
}

function isRequire(value: Expression | undefined): boolean {
  if (!value || !('base' in value)) return false
  return value.base.type === 'Identifier' ? value.base.name === 'require' : isRequire(value.base)
}

function assignmentsIn(node: Node): [target: Expression, value: Expression | undefined][] {
  if (node.type === 'LocalStatement' || node.type === 'AssignmentStatement') {
    return node.variables.map((target, index) => [target, node.init[index]])
  }
  if (node.type === 'ForNumericStatement') return [[node.variable, undefined]]
  if (node.type === 'ForGenericStatement') return node.variables.map((target) => [target, undefined])
  if (node.type !== 'TableConstructorExpression') return []
  return node.fields.flatMap((field) => {
    const isNamed = field.type === 'TableKeyString' || (field.type === 'TableKey' && field.key.type === 'StringLiteral')
    return isNamed ? [[field.key, field.value]] : []
  })
}
