import type ts from 'typescript'
import type { Id } from '../../../graph/contract.js'
import type { Compiler } from '../compiler.js'
import { nameText } from '../declaration.js'
import { declaringNode, idOf, named, namedOther } from './named.js'
import type { Project } from './projects.js'

/** The checker, and what it is asked most. */
export interface Symbols {
  compiler: Compiler
  checker: ts.TypeChecker
  /** What a name stands for, past any imports. Undefined where the compiler cannot tell. */
  symbolAt(name: ts.Node): ts.Symbol | undefined
  resolve(symbol: ts.Symbol | undefined): ts.Symbol | undefined
  /** The functions that declare a symbol. Overloads give only the one with the body. */
  functionsOf(symbol: ts.Symbol | undefined): ts.Node[]
  /** The variables and fields that declare it. */
  variablesOf(symbol: ts.Symbol | undefined): ts.Node[]
  /** For the `save` of `const { save } = store`, the member of `store`, or nothing if that is unknown. Any other is itself. */
  pastDestructuring(symbol: ts.Symbol | undefined): ts.Symbol | undefined
  typeIdOf(symbol: ts.Symbol | undefined): Id | undefined
  isLibrary(node: ts.Node): boolean
  /** In a `.d.ts` file that is not selected, which may well describe code that is. */
  isOnlyDescribed(node: ts.Node): boolean
}

export function symbolsOf(compiler: Compiler, { program, isSelected }: Project): Symbols {
  const checker = program.getTypeChecker()
  const resolve = (symbol: ts.Symbol | undefined) => {
    const target = symbol && symbol.flags & compiler.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
    return target?.declarations?.length ? target : undefined
  }
  const declaring = (symbol: ts.Symbol | undefined) => [
    ...new Set(symbol?.declarations?.map((each) => declaringNode(compiler, each))),
  ]
  const isLibrary = (node: ts.Node) => program.isSourceFileDefaultLibrary(node.getSourceFile())
  const functions = new Map<ts.Symbol | undefined, ts.Node[]>()
  return {
    compiler,
    checker,
    resolve,
    symbolAt: (name) => resolve(checker.getSymbolAtLocation(name)),
    functionsOf(symbol) {
      const found = functions.get(symbol) ?? withoutOverloads(compiler, declaring(symbol))
      functions.set(symbol, found)
      return found
    },
    variablesOf: (symbol) => declaring(symbol).filter((node) => !named(compiler, node) && namedOther(compiler, node)),
    pastDestructuring(symbol) {
      const element = symbol?.valueDeclaration
      if (!element || !compiler.isBindingElement(element) || !compiler.isObjectBindingPattern(element.parent)) return symbol
      const isConstant = compiler.getCombinedNodeFlags(element) & compiler.NodeFlags.Const
      if (!isConstant || element.initializer || element.dotDotDotToken) return symbol
      const object = checker.getApparentType(checker.getTypeAtLocation(element.parent))
      return resolve(checker.getPropertyOfType(object, nameText(compiler, element.propertyName ?? element.name)))
    },
    typeIdOf(symbol) {
      const first = declaring(symbol).find((node) => named(compiler, node)?.kind === 'type')
      return first && idOf(first)
    },
    isLibrary,
    isOnlyDescribed(node) {
      const file = node.getSourceFile()
      return file.isDeclarationFile && !isSelected(file.fileName) && !isLibrary(node)
    },
  }
}

function withoutOverloads(compiler: Compiler, nodes: ts.Node[]): ts.Node[] {
  const functions = nodes.filter((node) => named(compiler, node)?.kind === 'function')
  const isOverloadable = (node: ts.Node) => compiler.isFunctionLike(node) && !compiler.isAccessor(node)
  return [...new Map(functions.map((node) => [isOverloadable(node) ? node.parent : node, node])).values()]
}
