import type ts from 'typescript'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { declared, destructuredKeys, type Name, type Script } from '../component/script.js'
import { localTypes } from '../component/types.js'
import type { Compiler } from '../typescript/compiler.js'
import { variablesOf } from '../typescript/declaration.js'

/** The props and the `$:` assignments of the instance script, which is the first of `scripts`. */
export function svelteDeclarations(compiler: Compiler, scripts: readonly Script[]): ReferenceDefinition[] {
  const [instance] = scripts
  if (!instance) return []
  const types = localTypes(compiler, scripts)
  const variables = variablesOf(compiler, instance.file)
  const runes = variables
    .filter(
      ({ initializer }) => initializer && compiler.isCallExpression(initializer) && initializer.expression.getText() === '$props',
    )
    .flatMap(({ name, type }) => [...destructuredKeys(compiler, name), ...types.keys(type)])

  // An exported constant or function can be read from outside, but not set, so it is no prop.
  const writable = variables.filter(({ parent }) => !(parent.flags & compiler.NodeFlags.Const))
  const exported = writable.filter((each) => compiler.getCombinedModifierFlags(each) & compiler.ModifierFlags.Export)
  const locals = writable.flatMap(({ name }) => targetsOf(compiler, name)).map(({ text }) => text)
  const renamed = instance.file.statements
    .filter(compiler.isExportDeclaration)
    .flatMap(({ exportClause }) => (exportClause && compiler.isNamedExports(exportClause) ? exportClause.elements : []))
    .filter(({ propertyName, name }) => locals.includes((propertyName ?? name).text))

  const reactive = instance.file.statements.flatMap((each) =>
    compiler.isLabeledStatement(each) && each.label.text === '$' && compiler.isExpressionStatement(each.statement)
      ? assignedBy(compiler, each.statement.expression)
      : [],
  )
  return [
    ...declared(runes, 'prop', { rune: true }),
    ...declared(
      exported.flatMap(({ name }) => targetsOf(compiler, name)),
      'prop',
    ),
    ...declared(
      renamed.map(({ name }) => name),
      'prop',
      { 'export list': true },
    ),
    // `$: $count = 1` writes to a store.
    ...declared(
      reactive.filter(({ text }) => !text.startsWith('$')),
      'reactive',
    ),
  ]
}

function assignedBy(compiler: Compiler, node: ts.Expression): Name[] {
  if (compiler.isParenthesizedExpression(node)) return assignedBy(compiler, node.expression)
  const assigns = compiler.isBinaryExpression(node) && node.operatorToken.kind === compiler.SyntaxKind.EqualsToken
  return assigns ? targetsOf(compiler, node.left) : []
}

/** The variables that a name or a pattern binds, in a declaration or on the left of `=`. */
function targetsOf(compiler: Compiler, node: ts.Node): Name[] {
  const each = (nodes: readonly ts.Node[]) => nodes.flatMap((inner) => targetsOf(compiler, inner))
  if (compiler.isIdentifier(node)) return [node]
  if (compiler.isObjectLiteralExpression(node)) return each(node.properties)
  if (compiler.isArrayLiteralExpression(node) || compiler.isObjectBindingPattern(node) || compiler.isArrayBindingPattern(node))
    return each(node.elements)
  if (compiler.isBindingElement(node) || compiler.isShorthandPropertyAssignment(node)) return each([node.name])
  if (compiler.isPropertyAssignment(node)) return each([node.initializer])
  if (compiler.isSpreadAssignment(node) || compiler.isSpreadElement(node)) return each([node.expression])
  return compiler.isBinaryExpression(node) ? each([node.left]) : []
}
