import { isBuiltin } from 'node:module'
import type ts from 'typescript'
import type { Import } from '../../graph/contract.js'
import { isAssignment } from '../declaration.js'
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
    if (!path || isDescription) return { name: node.text, line, to: isBuiltin(node.text) ? 'outside' : 'unresolved' }
    return {
      name: node.text,
      line,
      to: { file: path },
      reexport: isReexport(node, symbols),
      also: definingFiles(node.parent, symbols),
    }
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

// Where the names that a statement imports are declared.
function definingFiles(statement: ts.Node, { compiler, symbolAt }: Symbols): string[] {
  const names: (ts.Node | undefined)[] = []
  if (compiler.isImportDeclaration(statement)) {
    const bindings = statement.importClause?.namedBindings
    names.push(statement.importClause?.name)
    if (bindings && compiler.isNamedImports(bindings)) names.push(...bindings.elements.map(({ name }) => name))
  } else if (compiler.isExportDeclaration(statement)) {
    const clause = statement.exportClause
    if (clause && compiler.isNamedExports(clause)) names.push(...clause.elements.map(({ name }) => name))
  } else if (compiler.isVariableDeclaration(statement.parent) && compiler.isObjectBindingPattern(statement.parent.name)) {
    names.push(...statement.parent.name.elements.map(({ name }) => name))
  }
  const declarations = names.flatMap((name) => (name && symbolAt(name)?.declarations) ?? [])
  return [...new Set(declarations.map((node) => node.getSourceFile().fileName))]
}
