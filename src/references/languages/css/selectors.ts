import type { ChildNode } from 'postcss'
import type selectorParser from 'postcss-selector-parser'
import { messageOf } from '../../../model/errors.js'
import { tagsOf } from '../../tags.js'

export type SelectorParser = typeof selectorParser

export interface SelectorName {
  kind: string
  name: string
  /** Lines from the start of the rule. */
  linesDown: number
  tags: string[]
}

interface Selectors {
  names: SelectorName[]
  /** The names that end a selector, which `&-suffix` in a nested rule extends. */
  endings: SelectorName[]
}

/** Stands for an interpolation: a private-use character, which CSS allows in a name. */
const COMPUTED = '\uE000'
const INTERPOLATION = /[#@]\{[^{}]*\}/g

export function isComputed(name: string): boolean {
  return name.includes(COMPUTED) || /[#@]\{/.test(name)
}

/** The classes, ids and placeholders in a rule's selector. */
export function readSelectors(parser: SelectorParser, rule: ChildNode, text: string, outerEndings: SelectorName[]): Selectors {
  const root = parse(parser, rule, text)
  const read: Selectors = { names: [], endings: [] }
  root.walk((node) => {
    const suffixed = node.type === 'tag' && node.prev()?.type === 'nesting'
    const outermost = node.parent?.parent?.type === 'root'
    const isLast = outermost && node.parent?.nodes.findLast(({ type }) => type !== 'comment') === node
    if (node.type === 'nesting' && isLast) read.endings.push(...outerEndings)
    const tags = tagsOf({
      suffix: suffixed,
      'in a pseudo-class': !outermost,
      'not first in its selector': !suffixed && node.parent?.nodes.find(({ type }) => type !== 'comment') !== node,
    })
    const spelled = suffixed ? outerEndings.map(({ kind, name }) => ({ kind, name: name + node.value })) : namesOf(node)
    const names = spelled.map((each) => ({ ...each, linesDown: (node.source?.start?.line ?? 1) - 1, tags }))
    read.names.push(...names)
    if (isLast) read.endings.push(...names)
  })
  return { ...read, endings: [...new Map(read.endings.map((each) => [`${each.kind} ${each.name}`, each])).values()] }
}

function namesOf({ type, value = '' }: selectorParser.Node): { kind: string; name: string }[] {
  if (type === 'class' || type === 'id') return value ? [{ kind: type, name: value }] : []
  return type === 'tag' && /^%./.test(value) ? [{ kind: 'placeholder', name: value.slice(1) }] : []
}

function parse(parser: SelectorParser, rule: ChildNode, text: string): selectorParser.Root {
  let plain = text
  while (plain.search(INTERPOLATION) !== -1) plain = plain.replace(INTERPOLATION, COMPUTED)
  try {
    return parser().astSync(plain)
  } catch (error) {
    throw rule.error(messageOf(error))
  }
}
