import type * as Yaml from 'yaml'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { tagsOf } from '../../tags.js'

export function yamlParser({
  parseAllDocuments,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
}: typeof Yaml): InProcess['parse'] {
  return ({ source }) => {
    const lineAt = lineFinder(source)
    const found: ReferenceDefinition[] = []

    // The range of a block runs on over the comments after it, so a block ends where its last entry does.
    function lastLine(node: unknown): number | undefined {
      if (isPair(node)) return lastLine(node.value) ?? lastLine(node.key)
      if (isCollection(node) && !node.flow) return lastLine(node.items.at(-1))
      if (!isNode(node) || !node.range) return undefined
      const [start, end] = node.range
      return lineAt(start + source.slice(start, end).trimEnd().length)
    }

    function addAnchor(node: unknown) {
      if (!isNode(node) || !node.anchor) return
      // A node's range starts after its anchor, which may be on an earlier line.
      found.push({
        name: node.anchor,
        kind: 'anchor',
        line: lineAt(source.lastIndexOf(`&${node.anchor}`, node.range?.[0])),
        endLine: lastLine(node),
        depth: 0,
      })
    }

    function visit(node: unknown, owners: string[], inSequence: boolean) {
      addAnchor(node)
      if (isSeq(node)) for (const item of node.items) visit(item, owners, true)
      if (!isMap(node)) return
      for (const { key, value } of node.items) {
        addAnchor(key)
        // A key that is a collection, as a template's `{{ x }}` makes, names nothing. Nor does the merge key.
        if (!isScalar(key) || !key.source || (key.source === '<<' && key.type === 'PLAIN')) {
          visit(value, owners, inSequence)
          continue
        }
        found.push({
          name: key.source,
          kind: 'key',
          owner: owners.join('.') || undefined,
          line: lineAt(key.range?.[0] ?? 0),
          endLine: lastLine(value) ?? lastLine(key),
          depth: owners.length,
          tags: tagsOf({ quoted: key.type?.startsWith('QUOTE'), 'flow style': node.flow, 'in a sequence': inSequence }),
        })
        visit(value, [...owners, key.source], inSequence)
      }
    }

    for (const { errors, contents } of parseAllDocuments(source, { prettyErrors: false })) {
      if (errors[0]) return { error: `line ${lineAt(errors[0].pos[0])}: ${errors[0].message}` }
      visit(contents, [], false)
    }
    return found
  }
}
