import type ts from 'typescript'
import type { CallSite, Id } from '../../../graph/contract.js'
import { lastName, unwrap } from '../declaration.js'
import { isForeign } from './foreign.js'
import { idOf, isAccess } from './named.js'
import { type Call, calleeOf, type Sited } from './scan.js'
import type { Symbols } from './symbols.js'

type Name = ts.MemberName | ts.StringLiteralLike

/** What the whole project says about names. */
export interface Knowledge extends Symbols {
  /** Where a variable or property of this name is assigned to. */
  assignments(name: string): readonly Name[]
  stored: Set<string>
  /** Whether anything of this name is declared or assigned. */
  isDefined(name: string): boolean
  /** The functions that are assigned to a property of this name. One may replace a method, or override it by a prototype. */
  patches(name: string): Id[]
  /** The methods of this name whose objects have all that the type asks for, though they do not say that they implement it. */
  lookalikes(type: ts.Type, name: string): Id[]
}

type Binding = Pick<CallSite, 'to' | 'candidates' | 'orValue'>

/** Stands for the name in `make()()` and `(a || b)()`, which can only run a function that is used as a value. */
const VALUE = '()'

/** The platform's ways to run the listeners of an event. */
const DISPATCHERS = new Set(['emit', 'dispatchEvent'])

export function bindCall({ node, caller }: Sited<Call>, known: Knowledge, lineOf: (node: ts.Node) => number): CallSite {
  const { compiler, checker } = known
  const callee = calleeOf(compiler, node)
  const isSuper = callee.kind === compiler.SyntaxKind.SuperKeyword
  const target = (isSuper && baseOf(node, known)) || callee
  const name = lastName(compiler, target)
  const shape = isSuper ? 'super' : compiler.isNewExpression(node) ? 'new' : shapeOf(callee, known)
  const line = lineOf(isSuper ? callee : (name ?? callee))
  const site: CallSite = name
    ? { caller, line, name: nameAt(name, known), shape, ...bindName(name, target, known) }
    : { caller, line, name: isAccess(compiler, callee) ? undefined : VALUE, shape, to: 'dynamic' }
  // `new this()` and `new Kind()` make what their type says, or a subclass of it.
  const type = shape === 'new' && site.to === 'dynamic' ? checker.getTypeAtLocation(node).symbol : undefined
  const made = known.typeIdOf(type) ?? known.functionsOf(type).map(idOf)[0]
  return made ? { ...site, candidates: [...(site.candidates ?? []), made] } : site
}

/** The name as it is written, or as it is exported where an import that cannot be resolved renames it. */
export function nameAt(name: Name, { compiler, checker, resolve }: Symbols): string {
  const symbol = checker.getSymbolAtLocation(name)
  const declaration = resolve(symbol) ? undefined : symbol?.declarations?.[0]
  const isRenamed = declaration && (compiler.isImportSpecifier(declaration) || compiler.isBindingElement(declaration))
  const exported = isRenamed ? declaration.propertyName : undefined
  return (exported && lastName(compiler, exported)?.text) || name.text || VALUE
}

function baseOf(call: ts.Node, { compiler }: Symbols): ts.Node | undefined {
  const clauses = compiler.findAncestor(call, compiler.isClassLike)?.heritageClauses
  return clauses?.find(({ token }) => token === compiler.SyntaxKind.ExtendsKeyword)?.types[0]?.expression
}

function bindName(name: Name, callee: ts.Node, known: Knowledge): Binding {
  const written = known.symbolAt(name)
  const symbol = known.pastDestructuring(written)
  // The variable that is called may be a `require` of something that is not there.
  const variables = [...new Set([known.checker.getSymbolAtLocation(name), written, symbol])].flatMap(known.variablesOf).map(idOf)
  const isUnknown = !written || symbol?.declarations?.some(known.isOnlyDescribed)
  const binding = isUnknown ? bindUnknown(name, callee, known) : bindSymbol(symbol, name, callee, known)
  const orValue =
    binding.orValue || (DISPATCHERS.has(name.text) && isAccess(known.compiler, callee) && isElsewhere(symbol, known))
  return { ...binding, orValue, candidates: [...(binding.candidates ?? []), ...variables] }
}

function isElsewhere(symbol: ts.Symbol | undefined, { isLibrary, isOnlyDescribed }: Symbols): boolean {
  return symbol?.declarations?.every((each) => isLibrary(each) || isOnlyDescribed(each)) ?? true
}

function bindUnknown({ text }: Name, callee: ts.Node, known: Knowledge): Binding {
  if (isForeign(callee, known, known.isDefined) && known.patches(text).length === 0) return { to: 'outside' }
  const isStored = isAccess(known.compiler, callee) && known.stored.has(text)
  return { to: 'unresolved', orValue: isStored || known.assignments(text).length > 0 }
}

function bindSymbol(symbol: ts.Symbol | undefined, { text }: Name, callee: ts.Node, known: Knowledge): Binding {
  const { compiler, checker } = known
  const functions = known.functionsOf(symbol)
  const [only] = functions
  const isLibrary = symbol?.declarations?.every(known.isLibrary)
  if (!only) {
    const isBuiltIn = symbol && isLibrary && !(symbol.flags & compiler.SymbolFlags.Property)
    if (isBuiltIn || isForeign(callee, known, known.isDefined)) return { to: 'outside' }
    return { to: (symbol && isClass(symbol, known) && known.typeIdOf(symbol)) || 'dynamic' }
  }
  const isMember = isAccess(compiler, callee)
  const isSignature = compiler.isMethodSignature(only)
  // A union of types, a getter that returns a function, or what is taken off an interface.
  if (!isLibrary && (functions.length > 1 || compiler.isAccessor(only) || (isSignature && !isMember)))
    return { to: 'dynamic', candidates: functions.map(idOf) }
  const lookalikes = isSignature && isMember ? known.lookalikes(checker.getTypeAtLocation(callee.expression), text) : []
  const patches = isMember && !isLibrary ? known.patches(text) : []
  const candidates = [...lookalikes, ...patches].filter((id) => id !== idOf(only))
  const orValue = !isLibrary && known.assignments(text).some((each) => known.symbolAt(each) === symbol)
  return { to: idOf(only), candidates, orValue }
}

// Also `const Cart = class {}`, but no variable that shares its name with an interface.
function isClass({ flags, valueDeclaration }: ts.Symbol, { compiler }: Symbols): boolean {
  const variable = valueDeclaration && compiler.isVariableDeclaration(valueDeclaration) ? valueDeclaration : undefined
  const value = unwrap(compiler, variable?.initializer)
  return (flags & compiler.SymbolFlags.Class) !== 0 || (value !== undefined && compiler.isClassExpression(value))
}

function shapeOf(callee: ts.Node, { compiler, symbolAt }: Symbols): CallSite['shape'] {
  if (!isAccess(compiler, callee)) return 'plain'
  const { SyntaxKind, SymbolFlags } = compiler
  const object = unwrap(compiler, callee.expression) ?? callee.expression
  if (object.kind === SyntaxKind.SuperKeyword) return 'super'
  if (object.kind === SyntaxKind.ThisKeyword) return 'this'
  const name = lastName(compiler, object)
  const symbol = name && symbolAt(name)
  const isScope = (node: ts.Node) => compiler.isSourceFile(node) || compiler.isModuleDeclaration(node)
  const isQualifier = symbol && (symbol.flags & (SymbolFlags.Class | SymbolFlags.Function) || symbol.declarations?.some(isScope))
  return isQualifier ? 'qualified' : 'receiver'
}
