import type ts from 'typescript'
import { groupBy } from '../../../../model/order.js'
import type { Base, Id } from '../../../graph/contract.js'
import { lastName } from '../declaration.js'
import { nameAt } from './calls.js'
import { idOf } from './named.js'
import type { Scan } from './scan.js'
import type { Symbols } from './symbols.js'

/** What a class or interface is written to extend or implement. */
export function basesOf(type: ts.Node, symbols: Symbols, lineOf: (node: ts.Node) => number): Base[] {
  return clausesOf(type, symbols).map(({ expression }) => {
    const name = lastName(symbols.compiler, expression)
    const symbol = name && symbols.symbolAt(name)
    const line = lineOf(name ?? expression)
    const declarations = symbol?.declarations ?? []
    if (name && (!symbol || declarations.some(symbols.isOnlyDescribed)))
      return { name: nameAt(name, symbols), line, to: 'unresolved' }
    const to = symbols.typeIdOf(symbol) ?? symbols.functionsOf(symbol).map(idOf)[0]
    // A mixin's result, or a variable that holds some class.
    return name && to ? { name: name.text, line, to } : { name: '', line, to: 'unresolved' }
  })
}

/** The types behind the aliases that it extends. */
export function aliasedBases(type: ts.Node, symbols: Symbols): Id[] {
  return clausesOf(type, symbols).flatMap((clause) => {
    const base = symbols.checker.getTypeAtLocation(clause)
    return (base.isIntersection() ? base.types : [base]).flatMap(({ symbol }) => symbols.typeIdOf(symbol) ?? [])
  })
}

/** From each method to those that it overrides or implements. */
export function collectOverrides(scans: readonly Scan[], symbols: Symbols): Map<Id, Set<Id>> {
  const { compiler, checker } = symbols
  const overrides = new Map<Id, Set<Id>>()
  const relate = (type: ts.Type, base: ts.Type) => {
    const own = new Map(checker.getPropertiesOfType(type).map((member) => [member.escapedName, member]))
    for (const member of checker.getPropertiesOfType(base)) {
      const above = symbols.functionsOf(member).map(idOf)
      for (const id of symbols.functionsOf(own.get(member.escapedName)).map(idOf)) {
        if (!above.includes(id)) overrides.set(id, new Set([...(overrides.get(id) ?? []), ...above]))
      }
    }
  }
  const declared = scans.flatMap((scan) => scan.declared).filter(({ kind }) => kind !== 'other')
  const holders = new Set(declared.map(({ kind, node, value }) => (kind === 'type' ? value : node.parent)))
  for (const holder of holders) {
    if (compiler.isObjectLiteralExpression(holder)) {
      const wanted = checker.getContextualType(holder)
      if (wanted) relate(checker.getTypeAtLocation(holder), checker.getNonNullableType(wanted))
    }
    for (const clause of clausesOf(holder, symbols)) {
      const { symbol } = checker.getTypeAtLocation(holder)
      if (!symbol) continue
      relate(checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeAtLocation(clause))
      // Static methods are overridden too.
      if (compiler.isClassLike(holder) && clause.parent.getFirstToken()?.kind === compiler.SyntaxKind.ExtendsKeyword)
        relate(checker.getTypeOfSymbol(symbol), checker.getTypeAtLocation(clause.expression))
    }
  }
  return overrides
}

/** Types are structural, so any object with the right members can stand behind an interface. */
export function lookalikeFinder(scans: readonly Scan[], { compiler, checker }: Symbols): (type: ts.Type, name: string) => Id[] {
  const methods = groupBy(
    scans
      .flatMap(({ declared }) => declared)
      .filter(({ kind }) => kind !== 'other')
      .filter(({ node }) => compiler.isClassLike(node.parent) || compiler.isObjectLiteralExpression(node.parent)),
    ({ name }) => name,
  )
  const membersOf = (holder: ts.Node) => {
    const type = checker.getTypeAtLocation(holder)
    return compiler.isClassLike(holder) && type.symbol ? checker.getDeclaredTypeOfSymbol(type.symbol) : type
  }
  const known = new Map<ts.Type, Map<string, Id[]>>()
  const find = (type: ts.Type, name: string) => {
    const required = checker
      .getPropertiesOfType(checker.getApparentType(checker.getNonNullableType(type)))
      .filter((member) => !(member.flags & compiler.SymbolFlags.Optional) && !member.name.startsWith('__@'))
    const fits = (holder: ts.Node) => required.every((member) => checker.getPropertyOfType(membersOf(holder), member.name))
    return methods.get(name)?.flatMap(({ node }) => (fits(node.parent) ? [idOf(node)] : [])) ?? []
  }
  return (type, name) => {
    if (!methods.has(name)) return []
    const byName = known.get(type) ?? new Map<string, Id[]>()
    const ids = byName.get(name) ?? find(type, name)
    known.set(type, byName.set(name, ids))
    return ids
  }
}

function clausesOf(type: ts.Node, { compiler }: Symbols): ts.ExpressionWithTypeArguments[] {
  const hasBases = compiler.isClassLike(type) || compiler.isInterfaceDeclaration(type)
  return hasBases ? (type.heritageClauses?.flatMap(({ types }) => types) ?? []) : []
}
