import { at, type Node, pathName, spanOf, variantOf } from './tree.js'

/**
 * What owns the items of an `impl`: the `Name` of `&mut a::Name<T>` or `dyn Name`. A slice or a tuple has no name, and goes
 * by its text, without the reference around it and the modules within: `[Name<T>]`.
 */
export function ownerOf(selfType: Node | undefined, lines: string[]): { name: string; isNameless: boolean } {
  const type = referent(selfType)
  const name = typeName(type)
  return { name: name || sourceOf(type, lines).replace(/(?:\p{XID_Continue}*::)+/gu, ''), isNameless: !name }
}

function referent(type: Node | undefined): Node | undefined {
  const kind = at(type, 'kind')
  const last = kind?.children.at(-1)
  const variant = variantOf(kind)
  if (variant === 'Ref' || variant === 'Ptr') return referent(at(last, 'ty'))
  return variant === 'Paren' ? referent(last) : type
}

function typeName(type: Node | undefined): string | undefined {
  const kind = at(type, 'kind')
  const variant = variantOf(kind)
  if (variant === 'Path') return pathName(kind?.children.at(-1))
  return variant === 'TraitObject' ? pathName(at(kind, '*', '*', '*', 'trait_ref', 'path')) : undefined
}

function sourceOf(node: Node | undefined, lines: string[]): string {
  const { line, column, endLine, endColumn } = spanOf(node)
  const covered = lines.slice(line - 1, endLine).map((text, index) => {
    return [...text].slice(index === 0 ? column - 1 : 0, line + index === endLine ? endColumn - 1 : undefined).join('')
  })
  return covered.join(' ').replace(/\s+/g, ' ')
}
