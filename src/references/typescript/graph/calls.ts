import type ts from 'typescript'
import type { CallSite, Id } from '../../graph/contract.js'
import { lastName, unwrap } from '../declaration.js'
import { idOf, isAccess } from './named.js'
import { type Call, calleeOf, type Sited } from './scan.js'
import type { Symbols } from './symbols.js'

/** What the whole project says about names. */
export interface Knowledge extends Symbols {
  assigned: Set<string>
  stored: Set<string>
  /** The functions that are assigned to a property of this name. One may replace a method, or override it by a prototype. */
  patches(name: string): Id[]
  /** The methods of this name whose objects have all that the type asks for, though they do not say that they implement it. */
  lookalikes(type: ts.Type, name: string): Id[]
}

type Binding = Pick<CallSite, 'to' | 'candidates' | 'orValue'>

/** Stands for the name in `make()()` and `(a || b)()`, which can only run a function that is used as a value. */
const VALUE = '()'

export function bindCall({ node, caller }: Sited<Call>, known: Knowledge, lineOf: (node: ts.Node) => number): CallSite {
  const { compiler } = known
  const callee = calleeOf(compiler, node)
  const name = lastName(compiler, callee)
  const shape = shapeOf(callee, known)
  if (name) return { caller, line: lineOf(name), name: nameAt(name, known), shape, ...bindName(name, callee, known) }
  return { caller, line: lineOf(callee), name: isAccess(compiler, callee) ? undefined : VALUE, shape, to: 'dynamic' }
}

/** The name as it is written, or as it is exported where an import that cannot be resolved renames it. */
export function nameAt(name: ts.MemberName | ts.StringLiteralLike, { compiler, checker, resolve }: Symbols): string {
  const symbol = checker.getSymbolAtLocation(name)
  const declaration = resolve(symbol) ? undefined : symbol?.declarations?.[0]
  const isRenamed = declaration && (compiler.isImportSpecifier(declaration) || compiler.isBindingElement(declaration))
  const exported = isRenamed ? declaration.propertyName : undefined
  return (exported && lastName(compiler, exported)?.text) || name.text || VALUE
}

function bindName(name: ts.MemberName | ts.StringLiteralLike, callee: ts.Node, known: Knowledge): Binding {
  const { compiler, checker } = known
  const symbol = known.symbolAt(name)
  const declarations = symbol?.declarations ?? []
  const isAssigned = known.assigned.has(name.text)
  if (!symbol || declarations.some(known.isOnlyDescribed))
    return { to: 'unresolved', orValue: isAssigned || (isAccess(compiler, callee) && known.stored.has(name.text)) }
  const functions = known.functionsOf(symbol)
  const [only] = functions
  const isLibrary = declarations.every(known.isLibrary)
  if (!only) return { to: isLibrary && !(symbol.flags & compiler.SymbolFlags.Property) ? 'outside' : 'dynamic' }
  // A union of types, or a getter that returns a function.
  if (!isLibrary && (functions.length > 1 || compiler.isAccessor(only))) return { to: 'dynamic', candidates: functions.map(idOf) }
  const isSignature = compiler.isMethodSignature(only) && isAccess(compiler, callee)
  const lookalikes = isSignature ? known.lookalikes(checker.getTypeAtLocation(callee.expression), name.text) : []
  const patches = !isAccess(compiler, callee) || isLibrary ? [] : known.patches(name.text)
  const candidates = [...lookalikes, ...patches].filter((id) => id !== idOf(only))
  return { to: idOf(only), candidates, orValue: isAssigned && !isLibrary }
}

function shapeOf(callee: ts.Node, { compiler, symbolAt }: Symbols): CallSite['shape'] {
  if (!isAccess(compiler, callee)) return 'plain'
  const { SyntaxKind, SymbolFlags } = compiler
  const object = unwrap(compiler, callee.expression) ?? callee.expression
  if (object.kind === SyntaxKind.ThisKeyword || object.kind === SyntaxKind.SuperKeyword) return 'this'
  const name = lastName(compiler, object)
  const symbol = name && symbolAt(name)
  const isScope = (node: ts.Node) => compiler.isSourceFile(node) || compiler.isModuleDeclaration(node)
  const isQualifier = symbol && (symbol.flags & (SymbolFlags.Class | SymbolFlags.Function) || symbol.declarations?.some(isScope))
  return isQualifier ? 'qualified' : 'receiver'
}
