import { isBuiltin } from 'node:module'
import type ts from 'typescript'
import type { Import } from '../../../graph/contract.js'
import { isAssignment, nameText } from '../declaration.js'
import type { Project } from './projects.js'
import type { Scan } from './scan.js'
import type { Symbols } from './symbols.js'

export function bindImports(
  { file, modules }: Scan,
  project: Project,
  symbols: Symbols,
  lineAt: (offset: number) => number,
): Import[] {
  const { compiler } = symbols
  const imports = modules.map((node): Import => {
    const line = lineAt(node.getStart(file))
    if (!compiler.isStringLiteralLike(node)) return { name: '', line, to: 'unresolved' }
    const path = project.resolve(node, file)
    const isDescription = path !== undefined && /\.d\.[cm]?ts$/.test(path) && !project.isSelected(path)
    const name = node.text
    const names = importedNames(node.parent, symbols)
    if (!path && isBuiltin(name)) return { name, line, to: 'outside' }
    if (!path || isDescription) return { name, line, to: 'unresolved', names: names.map((each) => nameText(compiler, each)) }
    const declarations = names.flatMap((each) => symbols.symbolAt(each)?.declarations ?? [])
    const also = [...new Set(declarations.map((each) => each.getSourceFile().fileName))]
    return { name, line, to: { file: path }, reexport: isReexport(node, symbols), also }
  })
  // Tools differ on whether a comment can import.
  const inComments = [
    ...project
      .moduleNames(file)
      .flatMap((name) => (name.flags & compiler.NodeFlags.JSDoc ? (project.resolve(name, file) ?? []) : [])),
    ...file.referencedFiles.map(({ fileName }) => compiler.resolveTripleslashReference(fileName, file.fileName)),
  ]
  return inComments.length > 0 ? [...imports, { name: '', line: 1, to: 'outside', also: inComments }] : imports
}

function isReexport({ parent }: ts.Node, { compiler }: Symbols): boolean {
  if (compiler.isExportDeclaration(parent)) return true
  const holder = compiler.findAncestor(parent, (node) => isAssignment(compiler, node) || compiler.isStatement(node))
  return holder !== undefined && isAssignment(compiler, holder) && /^(module\.)?exports\b/.test(holder.left.getText())
}

// The names that a statement takes from its module, as they are called there.
function importedNames(statement: ts.Node, { compiler }: Symbols): ts.Node[] {
  const original = (element: { name: ts.Node; propertyName?: ts.Node }) => element.propertyName ?? element.name
  if (compiler.isImportDeclaration(statement)) {
    const { name, namedBindings } = statement.importClause ?? {}
    const elements = namedBindings && compiler.isNamedImports(namedBindings) ? namedBindings.elements : []
    return [...(name ? [name] : []), ...elements.map(original)]
  }
  if (compiler.isExportDeclaration(statement)) {
    const clause = statement.exportClause
    return clause && compiler.isNamedExports(clause) ? clause.elements.map(original) : []
  }
  const holder = statement.parent
  if (compiler.isPropertyAccessExpression(holder)) return [holder.name]
  return compiler.isVariableDeclaration(holder) && compiler.isObjectBindingPattern(holder.name)
    ? holder.name.elements.map(original)
    : []
}
