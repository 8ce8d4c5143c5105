import type ts from 'typescript'
import type { Compiler } from '../typescript/compiler.js'
import { isName, type Name, type Script } from './script.js'

const SAME_KEYS = new Set(['Partial', 'Required', 'Readonly'])

/** Reads the types that a component's scripts write. An imported type is defined elsewhere, so it has no members here. */
export function localTypes(compiler: Compiler, scripts: readonly Script[]) {
  const declarations = scripts
    .flatMap(({ file }) => file.statements)
    .filter((each) => compiler.isInterfaceDeclaration(each) || compiler.isTypeAliasDeclaration(each))
  const named = (name: string) => declarations.filter((each) => each.name.text === name)
  const partsOf = (node: ts.Node): readonly ts.Node[] => {
    if (compiler.isTypeAliasDeclaration(node) || compiler.isParenthesizedTypeNode(node)) return [node.type]
    if (compiler.isUnionTypeNode(node) || compiler.isIntersectionTypeNode(node)) return node.types
    if (compiler.isInterfaceDeclaration(node)) return (node.heritageClauses ?? []).flatMap(({ types }) => types)
    return named(referenceOf(compiler, node).name)
  }

  const strings = (node: ts.Node | undefined, path: ts.Node[] = []): Name[] => {
    if (!node || path.includes(node)) return []
    if (compiler.isLiteralTypeNode(node)) return compiler.isStringLiteralLike(node.literal) ? [node.literal] : []
    return partsOf(node).flatMap((part) => strings(part, [...path, node]))
  }

  const members = (node: ts.Node | undefined, path: ts.Node[] = []): (ts.TypeElement | ts.FunctionTypeNode)[] => {
    if (!node || path.includes(node)) return []
    if (compiler.isFunctionTypeNode(node)) return [node]
    const { name, typeArguments: [first, second] = [] } = referenceOf(compiler, node)
    if (SAME_KEYS.has(name)) return members(first, [...path, node])
    if (name === 'Pick' || name === 'Omit') {
      const keys = strings(second).map(({ text }) => text)
      return members(first, [...path, node]).filter(
        (member) => isName(compiler, member.name) && keys.includes(member.name.text) === (name === 'Pick'),
      )
    }
    const own = compiler.isTypeLiteralNode(node) || compiler.isInterfaceDeclaration(node) ? node.members : []
    return [...own, ...partsOf(node).flatMap((part) => members(part, [...path, node]))]
  }

  return {
    named,
    /** The strings of a union such as `'a' | 'b'`. */
    strings,
    members,
    keys: (node: ts.Node | undefined): Name[] =>
      members(node)
        .map(({ name }): ts.Node | undefined => name)
        .filter((name) => isName(compiler, name)),
  }
}

function referenceOf(compiler: Compiler, node: ts.Node): { name: string; typeArguments?: readonly ts.TypeNode[] | undefined } {
  if (compiler.isTypeReferenceNode(node)) return { name: node.typeName.getText(), typeArguments: node.typeArguments }
  if (compiler.isExpressionWithTypeArguments(node)) return { name: node.expression.getText(), typeArguments: node.typeArguments }
  return { name: '' }
}
