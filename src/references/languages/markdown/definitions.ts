import type * as CommonMark from 'commonmark'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

// To CommonMark, front matter is a rule and then a heading. A blank line after the rule shows that it is one.
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?![ \t]*\n)(?:[^\n]*\n)*?(?:\1|\.\.\.)[ \t]*(?=\n|$)/

export function markdownParser({ Parser }: typeof CommonMark): InProcess['parse'] {
  // Without its second pass, the parser leaves each heading's text as it was written.
  const parser = Object.assign(new Parser(), { processInlines() {} })
  return ({ source }) => {
    const walker = parser.parse(source.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]+/g, ''))).walker()
    const found: ReferenceDefinition[] = []
    let above: { name: string; level: number }[] = []
    for (let step = walker.next(); step; step = walker.next()) {
      const { node, entering } = step
      if (!entering || node.type !== 'heading') continue
      const text = (node as CommonMark.Node & { _string_content: string })._string_content.trim()
      const name = text.replace(/\s+/g, ' ')
      if (!name) continue
      const [[first], [last]] = node.sourcepos
      const underlined = last > first
      above = above.filter(({ level }) => level < node.level)
      found.push({
        name,
        kind: 'heading',
        owner: above.map((each) => each.name).join('.') || undefined,
        line: underlined ? last - text.split('\n').length : first,
        depth: above.length,
        // Tools differ on which headings hold which, and on how to join their names.
        anyOwner: true,
        tags: tagsOf({ underlined, 'in a list or quote': node.parent?.type !== 'document' }),
      })
      above.push({ name, level: node.level })
    }
    return found
  }
}
