import type { Parameter, Signature } from '../../../model/signature.js'
import { at, identOf, type Node, pathName, variantOf } from './tree.js'

/** The parameters in a function's `sig`. */
export function parametersOf(signature: Node | undefined): Signature['parameters'] {
  return at(signature, 'decl', 'inputs')
    ?.children.filter((input) => variantOf(at(input, 'ty', 'kind')) !== 'CVarArgs')
    .map((input) => parameterOf(at(input, 'pat')))
}

/** Not for the items of a trait or of its implementations, nor for an enum's variants, which take their owner's. */
export function visibilityOf(item: Node): Signature['visibility'] {
  const kind = at(item, 'vis', 'kind')
  if (variantOf(kind) === 'Public') return 'public'
  return variantOf(kind) === 'Restricted' && pathName(at(kind, 'path')) !== 'self' ? 'internal' : 'private'
}

function parameterOf(pattern: Node | undefined): string | Parameter {
  const binds = boundNames(pattern)
  const [name] = binds
  if (variantOf(at(pattern, 'kind')) === 'Wild') return '_'
  if (!name) return {}
  if (variantOf(at(pattern, 'kind')) !== 'Ident') return { binds }
  return name === 'self' ? { name, receiver: true } : name
}

function boundNames(node: Node | undefined): string[] {
  if (node?.text === 'kind: Ident(') return node.children.flatMap((child) => identOf(child) ?? [])
  return node?.children.flatMap(boundNames) ?? []
}
