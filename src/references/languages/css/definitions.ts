import type { AtRule, ChildNode, Declaration, Root, Rule } from 'postcss'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { tagsOf } from '../../tags.js'
import { isComputed, readSelectors, type SelectorName, type SelectorParser } from './selectors.js'

interface Scope {
  depth: number
  /** The mixin or function around it. */
  owner?: string
  conditional?: boolean
  endings: SelectorName[]
}

const NAME = /^(?:[-\w\P{ASCII}]|\\.)+/u
const LESS_MIXIN = /^[.#]([-\w\P{ASCII}]+)\s*\(/u
const LESS_GUARD = /\swhen\b.*/s
const CONDITIONS = /^(media|supports|container|if|else|each|for|while)\b/i

export function definitionsOf(
  root: Root,
  { selectors, isLess }: { selectors: SelectorParser; isLess: boolean },
): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []

  function add(
    node: ChildNode,
    { depth, owner, conditional }: Scope,
    named: Pick<SelectorName, 'kind' | 'name'> & Partial<SelectorName>,
    local = false,
  ) {
    const { kind, name, linesDown = 0, tags } = named
    if (!name || isComputed(name)) return
    const start = node.source?.start?.line ?? 1
    const lines = { line: start + linesDown, ...(linesDown > 0 && { headerLine: start }), endLine: node.source?.end?.line }
    found.push({ name, kind, owner, ...lines, depth, local: local || owner !== undefined, conditional, tags })
  }

  function visit(nodes: ChildNode[] | undefined, scope: Scope) {
    for (const node of nodes ?? []) {
      if (node.type === 'rule') visitRule(node, scope)
      else if (node.type === 'atrule') visitAtRule(node, scope)
      else if (node.type === 'decl') visitDeclaration(node, scope)
    }
  }

  function visitCallable(node: Rule | AtRule, scope: Scope, kind: string, name: string) {
    add(node, scope, { kind, name })
    visit(node.nodes, { ...scope, depth: scope.depth + 1, owner: name, endings: [] })
  }

  function visitRule(rule: Rule, scope: Scope) {
    const mixin = isLess && LESS_MIXIN.exec(rule.selector)?.[1]
    if (mixin) return visitCallable(rule, scope, 'mixin', mixin)
    // `font: { … }` holds Sass's nested properties.
    if (rule.selector.endsWith(':')) return visit(rule.nodes, scope)
    const written = rule.raws.selector?.raw ?? rule.selector
    const text = isLess ? written.replace(LESS_GUARD, '') : written
    const { names, endings } = readSelectors(selectors, rule, text, scope.endings)
    const guarded = { ...scope, conditional: scope.conditional || (isLess && LESS_GUARD.test(rule.selector)) }
    for (const named of names) add(rule, guarded, named)
    visit(rule.nodes, { ...guarded, depth: scope.depth + 1, endings })
  }

  function visitAtRule(node: AtRule, scope: Scope) {
    const keyword = node.name.toLowerCase()
    if (isLess && ('variable' in node || keyword.endsWith(':') || (node.params.startsWith(':') && keyword !== 'page'))) {
      const name = node.name.replace(/:.*/s, '')
      add(node, scope, { kind: 'variable', name }, inBlock(node))
      return visit(node.nodes, { ...scope, depth: scope.depth + 1, owner: name })
    }
    // postcss-less gives the call of a mixin the shape of an at-rule.
    if ('mixin' in node) return
    const name = isComputed(node.params.split('(', 1)[0] ?? '') ? '' : (NAME.exec(node.params)?.[0] ?? '')
    if (keyword === 'mixin' || keyword === 'function') return node.nodes && visitCallable(node, scope, keyword, name)
    if (keyword.endsWith('keyframes'))
      return add(node, scope, { kind: 'animation', name: name || (/^["'](.+)["']$/.exec(node.params)?.[1] ?? '') })
    if (keyword === 'each' || keyword === 'for') {
      const counters = node.params.split(/\s(?:in|from)\b/, 1)[0] ?? ''
      for (const counter of counters.split(','))
        add(node, scope, { kind: 'variable', name: /^\s*\$(\S+)/.exec(counter)?.[1] ?? '' }, true)
    }
    if (keyword === 'property') add(node, scope, { kind: 'custom-property', name, tags: ['registered'] })
    if (keyword === 'at-root' && /^[.#%&]/.test(node.params)) {
      const { names, endings } = readSelectors(selectors, node, node.params, scope.endings)
      for (const named of names) add(node, scope, named)
      return visit(node.nodes, { ...scope, depth: scope.depth + 1, endings })
    }
    visit(node.nodes, { ...scope, conditional: scope.conditional || CONDITIONS.test(keyword) })
  }

  function visitDeclaration(node: Declaration, scope: Scope) {
    if (node.prop.startsWith('--')) {
      const inRoot = node.parent?.type === 'rule' && /:root\b/.test((node.parent as Rule).selector)
      // It belongs to the document, whichever rule sets it.
      add(
        node,
        { ...scope, depth: Math.max(0, scope.depth - 1) },
        { kind: 'custom-property', name: node.prop, tags: tagsOf({ 'outside :root': !inRoot }) },
      )
    } else if (node.prop.startsWith('$')) {
      const global = /!global\b/.test(node.value)
      add(node, scope, { kind: 'variable', name: node.prop.slice(1), tags: tagsOf({ global }) }, inBlock(node) && !global)
    }
  }

  visit(root.nodes, { depth: 0, endings: [] })
  return found
}

// In Sass and Less alike, every block is a scope for its variables.
function inBlock(node: ChildNode): boolean {
  return node.parent?.type !== 'root'
}
