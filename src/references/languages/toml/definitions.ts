import type * as Toml from 'toml-eslint-parser'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

export function tomlParser({ parseTOML, ParseError }: typeof Toml): InProcess['parse'] {
  return ({ source }) => {
    try {
      return parseTOML(source, { tomlVersion: '1.1' }).body[0].body.flatMap((node) => definitionsOf(node, []))
    } catch (error) {
      if (!(error instanceof ParseError)) throw error
      return { error: `line ${error.lineNumber}: ${error.message}` }
    }
  }
}

function definitionsOf(node: Toml.AST.TOMLNode, owners: string[]): ReferenceDefinition[] {
  if (node.type === 'TOMLArray') return node.elements.flatMap((element) => definitionsOf(element, owners))
  if (node.type === 'TOMLInlineTable') return node.body.flatMap((pair) => definitionsOf(pair, owners))
  if (node.type !== 'TOMLTable' && node.type !== 'TOMLKeyValue') return []
  const { keys, loc } = node.key
  const name = keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value)).join('.')
  const isTable = node.type === 'TOMLTable'
  const tags = tagsOf({
    dotted: keys.length > 1,
    quoted: keys.some(({ type }) => type === 'TOMLQuoted'),
    array: isTable ? node.kind === 'array' : node.value.type === 'TOMLArray',
    'inline table': !isTable && node.value.type === 'TOMLInlineTable',
    'in an inline table': node.parent.type === 'TOMLInlineTable',
  })
  const own = {
    name,
    kind: isTable ? 'table' : 'key',
    owner: owners.join('.') || undefined,
    line: loc.start.line,
    endLine: node.loc.end.line,
    depth: owners.length,
    tags,
  }
  const inner = (isTable ? node.body : [node.value]).flatMap((child) => definitionsOf(child, [...owners, name]))
  return name ? [own, ...inner] : inner
}
