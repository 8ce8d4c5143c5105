import type ts from 'typescript'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { declared, isName, linesOf, type Name, type Script } from '../component/script.js'
import { localTypes } from '../component/types.js'
import { definitionAt, TOP } from '../syntax/place.js'
import type { Compiler } from '../typescript/compiler.js'
import { variablesOf } from '../typescript/declaration.js'

/** What a component declares through its options and through the macros of `<script setup>`. */
export function vueDeclarations(compiler: Compiler, scripts: readonly Script[]): ReferenceDefinition[] {
  const types = localTypes(compiler, scripts)
  const variables = scripts.flatMap(({ file }) => variablesOf(compiler, file))

  // Looks through casts, through wrappers such as `defineComponent()`, and through a variable of this file.
  const resolved = (node: ts.Node | undefined, path: ts.Node[] = []): ts.Node | undefined => {
    if (!node || path.includes(node)) return undefined
    const next = (inner: ts.Node | undefined) => resolved(inner, [...path, node])
    if (compiler.isIdentifier(node)) return next(variables.find(({ name }) => name.getText() === node.text)?.initializer)
    if (compiler.isCallExpression(node))
      return /\b(define\w*Component|extend)$/.test(calleeOf(node)) ? next(node.arguments[0]) : node
    const wraps =
      compiler.isParenthesizedExpression(node) || compiler.isAssertionExpression(node) || compiler.isSatisfiesExpression(node)
    return wraps ? next(node.expression) : node
  }
  const entries = (node: ts.Node | undefined, path: ts.Node[] = []): [Name, ts.Node][] => {
    const value = resolved(node)
    if (!value || path.includes(value)) return []
    if (compiler.isArrayLiteralExpression(value))
      return value.elements.filter(compiler.isStringLiteralLike).map((each) => [each, each])
    if (!compiler.isObjectLiteralExpression(value)) return []
    return value.properties.flatMap((each): [Name, ts.Node][] => {
      if (compiler.isSpreadAssignment(each)) return entries(each.expression, [...path, value])
      if (!isName(compiler, each.name)) return []
      if (compiler.isShorthandPropertyAssignment(each)) return [[each.name, each.name]]
      return [[each.name, compiler.isPropertyAssignment(each) ? each.initializer : each]]
    })
  }
  const keys = (node: ts.Node | undefined) => entries(node).map(([name]) => name)

  const fromOptions = (options: ts.Node | undefined) =>
    entries(options).flatMap(([{ text: option }, value]) => {
      if (option === 'name') return compiler.isStringLiteralLike(value) ? declared([value], 'component') : []
      if (option === 'props' || option === 'emits') return declared(keys(value), option === 'props' ? 'prop' : 'emit')
      if (option !== 'methods' && option !== 'computed') return []
      // `methods: { format }` only hands on a function that is defined elsewhere.
      const written = entries(value).filter(([, held]) => !compiler.isIdentifier(held))
      return declared(
        written.map(([name]) => name),
        'method',
        { option: true, accessor: option === 'computed' },
      )
    })

  const fromMacro = (call: ts.CallExpression): ReferenceDefinition[] => {
    const [first] = call.arguments
    const [type] = call.typeArguments ?? []
    const tags = { macro: true, typed: type }
    switch (calleeOf(call)) {
      case 'withDefaults':
        return first && compiler.isCallExpression(first) ? fromMacro(first) : []
      case 'defineOptions':
        return fromOptions(first)
      case 'defineProps':
        return declared([...keys(first), ...types.keys(type)], 'prop', tags)
      case 'defineSlots':
        return declared(types.keys(type), 'slot', tags)
      case 'defineEmits': {
        const signatures = types
          .members(type)
          .filter((each) => compiler.isCallSignatureDeclaration(each) || compiler.isFunctionTypeNode(each))
        const events = signatures.flatMap(({ parameters }) => types.strings(parameters[0]?.type))
        return declared([...keys(first), ...types.keys(type), ...events], 'emit', tags)
      }
      case 'defineModel': {
        const written = first && compiler.isStringLiteralLike(first) ? first : undefined
        const name = written?.text || 'modelValue'
        return [
          definitionAt(TOP, { name, kind: 'prop', ...linesOf(written ?? call, call), tags: { ...tags, unnamed: !written } }),
        ]
      }
      default:
        return []
    }
  }

  const statements = scripts.flatMap(({ file }) => file.statements)
  const values = [
    ...statements.filter(compiler.isExpressionStatement).map(({ expression }) => expression),
    ...variables.map(({ initializer }) => initializer),
  ]
  const calls = values.map((value) => (value && !compiler.isIdentifier(value) ? resolved(value) : undefined))
  return [
    ...statements.filter(compiler.isExportAssignment).flatMap(({ expression }) => fromOptions(expression)),
    ...calls.flatMap((call) => (call && compiler.isCallExpression(call) ? fromMacro(call) : [])),
  ]
}

function calleeOf(call: ts.CallExpression): string {
  return call.expression.getText()
}
