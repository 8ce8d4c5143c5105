import type { CallSite, Id } from '../../../graph/contract.js'
import { child, lastName, type Name, type Node, nameAt } from './tree.js'

/** A name in code. */
export interface Site {
  /** Unset where an expression is called, as in `table[key]()`. */
  name: Name | undefined
  line: number
  caller: Id | undefined
  role: CallSite['shape'] | 'field' | 'macro' | 'value'
  /** It is among a macro's tokens, where `A(x)` may be a pattern and `f` may be called. */
  inMacro?: boolean
  /** A local variable of its name, somewhere in the same function. */
  namesake?: Name | undefined
}

export function siteOf(file: string, node: Node, parent: Node): Pick<Site, 'name' | 'role'> | undefined {
  const first = node.children.find(({ kind }) => kind !== 'ATTR')
  if (node.kind === 'RECORD_EXPR') return { name: nameAt(file, lastName(node)), role: 'new' }
  if (node.kind === 'CALL_EXPR' && first?.kind !== 'PATH_EXPR') {
    // `(self.f)()`. A closure that is called where it stands is only more code of its function.
    const field = nameAt(file, child(child(first, 'FIELD_EXPR'), 'NAME_REF')?.children[0])
    return child(first, 'CLOSURE_EXPR') ? undefined : { name: field, role: field ? 'field' : 'plain' }
  }
  if (node.kind === 'METHOD_CALL_EXPR') {
    const isOnSelf = first?.kind === 'PATH_EXPR' && lastName(first)?.text === 'self'
    return { name: nameAt(file, child(node, 'NAME_REF')?.children[0]), role: isOnSelf ? 'this' : 'receiver' }
  }
  if (node.kind !== 'PATH_EXPR') return undefined
  const name = nameAt(file, lastName(node))
  if (parent.kind !== 'CALL_EXPR') return name && { name, role: 'value' }
  return { name, role: child(child(node, 'PATH'), 'PATH') ? 'qualified' : 'plain' }
}

/** The names among a macro's tokens, each with the role that its neighbours suggest. What it means decides whether it counts. */
export function readTokens(file: string, { children: tokens }: Node): Omit<Site, 'caller'>[] {
  return tokens.flatMap((token, at) => {
    if (token.kind === 'TOKEN_TREE') return readTokens(file, token)
    const isName = (token.kind === 'IDENT' || token.text === 'Self') && !['fn', '$'].includes(tokens[at - 1]?.text ?? '')
    return isName ? { name: nameAt(file, token), line: token.line, role: roleOfToken(tokens, at), inMacro: true } : []
  })
}

// Each sign is a token of its own here, so `::` is two.
function roleOfToken(tokens: Node[], at: number): Site['role'] {
  const signs = (from: number, to: number) =>
    tokens
      .slice(Math.max(from, 0), to)
      .map(({ text }) => text || ' ')
      .join('')
  const opener = tokens[at + 1]?.children[0]?.text
  if (signs(at + 1, at + 2) === '!' && tokens[at + 2]?.kind === 'TOKEN_TREE') return 'macro'
  if (opener === '{') return 'new'
  if (opener !== '(' && !isGenericCall(tokens, at)) return 'value'
  const before = signs(at - 2, at)
  if (before === '::') return 'qualified'
  if (before === '..' || !before.endsWith('.')) return 'plain'
  return before === 'self.' ? 'this' : 'receiver'
}

// `f::<T>(…)`, and not the type in `Vec::<T>::new()`.
function isGenericCall(tokens: Node[], at: number): boolean {
  if (tokens[at + 1]?.text !== ':' || tokens[at + 3]?.text !== '<') return false
  let depth = 0
  for (let next = at + 3; next < tokens.length; next += 1) {
    const sign = tokens[next]?.text
    if (sign === '<') depth += 1
    if (sign === '>' && --depth === 0) return tokens[next + 1]?.children[0]?.text === '('
  }
  return false
}
