import type { LineRange } from '../../../../model/definition.js'
import type { Id } from '../../../graph/contract.js'
import { type Item, readItem, type Scope } from './items.js'
import { readTokens, type Site, siteOf } from './sites.js'
import { child, idOf, lastName, type Name, type Node, nameAt, tokensOf } from './tree.js'
import { readUse, type UseLeaf } from './uses.js'

/** What a file says before any name is resolved. */
export interface FileSyntax {
  file: string
  items: Item[]
  sites: Site[]
  uses: UseLeaf[]
  /** The names of `mod a;`. */
  modules: Name[]
  /** Parameters and other local variables. */
  variables: Id[]
  /** The words in the body of each `macro_rules!`. */
  macros: { name: string; words: string[] }[]
  /** The methods that operators, `for` and `?` run. */
  implied: { caller: Id | undefined; name: string }[]
  unread: LineRange[]
}

const ARITHMETIC = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem', '&': 'bitand', '|': 'bitor', '^': 'bitxor' }
const OPERATORS = new Map([
  ...Object.entries({ ...ARITHMETIC, '<<': 'shl', '>>': 'shr' }).flatMap(([sign, name]): [string, string[]][] => [
    [`BIN_EXPR ${sign}`, [name]],
    [`BIN_EXPR ${sign}=`, [`${name}_assign`]],
  ]),
  ...Object.entries({
    'BIN_EXPR ==': ['eq'],
    'BIN_EXPR !=': ['eq', 'ne'],
    'BIN_EXPR <': ['partial_cmp', 'lt'],
    'BIN_EXPR <=': ['partial_cmp', 'le'],
    'BIN_EXPR >': ['partial_cmp', 'gt'],
    'BIN_EXPR >=': ['partial_cmp', 'ge'],
    'PREFIX_EXPR -': ['neg'],
    'PREFIX_EXPR !': ['not'],
    'PREFIX_EXPR *': ['deref', 'deref_mut'],
    'INDEX_EXPR [': ['index', 'index_mut'],
    'FOR_EXPR for': ['into_iter', 'next'],
    'TRY_EXPR ?': ['from'],
    'AWAIT_EXPR await': ['into_future', 'poll'],
  }),
])

export function readSyntax(file: string, tree: Node): FileSyntax {
  const found: FileSyntax = {
    file,
    items: [],
    sites: [],
    uses: [],
    modules: [],
    variables: [],
    macros: [],
    implied: [],
    unread: [],
  }
  const locals = new Map<string, Name>()
  const visit = (node: Node, scope: Scope, parent: Node): void => {
    if (node.kind === 'ATTR' || node.kind === 'TOKEN_TREE') return
    if (node.kind === 'USE') found.uses.push(...readUse(file, node))
    const { item, inside } = readItem(file, node, scope)
    if (item) found.items.push(item)
    if (node.kind === 'MACRO_RULES' || node.kind === 'MACRO_CALL') readMacro(found, node, scope, parent)
    const name = nameAt(file, child(node, 'NAME')?.children[0])
    if (name && node.kind === 'IDENT_PAT') {
      found.variables.push(idOf(name))
      locals.set(`${scope.caller} ${name.text}`, name)
    }
    if (name && node.kind === 'MODULE' && !child(node, 'ITEM_LIST')) found.modules.push(name)
    const site = siteOf(file, node, parent)
    if (site) found.sites.push(inScope({ ...site, line: site.name?.line ?? node.endLine }, scope))
    for (const part of node.children) {
      if (part.children.length > 0) visit(part, inside, node)
      else for (const name of OPERATORS.get(`${node.kind} ${part.text}`) ?? []) found.implied.push({ caller: scope.caller, name })
    }
  }
  visit(tree, { owners: [] }, tree)
  for (const site of found.sites) {
    if (site.role === 'plain' || site.role === 'value') site.namesake = locals.get(`${site.caller} ${site.name?.text}`)
  }
  return found
}

function inScope(site: Omit<Site, 'caller'>, { caller, self }: Scope): Site {
  return { ...site, caller, name: site.name?.text === 'Self' ? self : site.name }
}

// A macro's tokens are not parsed. In an expression they are code of the function around; elsewhere they may be any items.
function readMacro(found: FileSyntax, node: Node, scope: Scope, parent: Node): void {
  const tokens = child(node, 'TOKEN_TREE')
  const name = nameAt(found.file, child(node, 'NAME')?.children[0] ?? lastName(node))
  if (!tokens || !name) return
  const words = tokensOf(tokens).map(({ text }) => text)
  if (node.kind === 'MACRO_RULES') found.macros.push({ name: name.text, words })
  else found.sites.push(inScope({ name, line: name.line, role: 'macro' }, scope))
  const isExpression = parent.kind === 'MACRO_EXPR'
  if (isExpression) for (const site of readTokens(found.file, tokens)) found.sites.push(inScope(site, scope))
  if (!isExpression || words.includes('fn')) found.unread.push([node.line, node.endLine])
}
