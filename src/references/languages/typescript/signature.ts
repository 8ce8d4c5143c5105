import type ts from 'typescript'
import type { Parameter, Signature } from '../../../model/signature.js'
import type { Compiler } from './compiler.js'
import { boundNames, heldValue, unwrap } from './declaration.js'

/** The parameters of the function that a node is or holds, and the visibility of a class's member. */
export function signatureOf(compiler: Compiler, node: ts.Node): Signature {
  const value = compiler.isFunctionLike(node) ? node : unwrap(compiler, heldValue(compiler, node))
  const parameters = value && compiler.isFunctionLike(value) ? value.parameters : undefined
  return { parameters: parameters?.map(({ name }) => parameterOf(compiler, name)), visibility: visibilityOf(compiler, node) }
}

function parameterOf(compiler: Compiler, name: ts.BindingName): string | Parameter {
  if (!compiler.isIdentifier(name)) return { binds: boundNames(compiler, name).map(({ text }) => text) }
  return name.text === 'this' ? { name: 'this', receiver: true } : name.text
}

// Outside a class there are only exports, and what a file exports may still be private to its package.
function visibilityOf(compiler: Compiler, node: ts.Node): Signature['visibility'] {
  if (!compiler.isClassLike(node.parent) && !compiler.isParameter(node)) return undefined
  const flags = compiler.getCombinedModifierFlags(node as ts.Declaration)
  const name = compiler.getNameOfDeclaration(node as ts.Declaration)
  if (flags & compiler.ModifierFlags.Private || (name && compiler.isPrivateIdentifier(name))) return 'private'
  if (flags & compiler.ModifierFlags.Protected) return 'protected'
  // In JavaScript, `_name` is how a member was made private before `#name`.
  const isMarkedByName = node.flags & compiler.NodeFlags.JavaScriptFile && name?.getText().startsWith('_')
  return isMarkedByName ? undefined : 'public'
}
