import type * as Parse5 from 'parse5'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

type Node = Parse5.DefaultTreeAdapterMap['node']
type Element = Parse5.DefaultTreeAdapterMap['element']

const HTML = 'http://www.w3.org/1999/xhtml'
const TABLE_PART = /^\s*(<!--.*?-->\s*)*<(tr|td|th|tbody|thead|tfoot|caption|colgroup|col)[\s>]/is

export function htmlParser({ parse, parseFragment }: typeof Parse5): InProcess['parse'] {
  // Without scripts, what <noscript> holds is markup.
  const options = { sourceCodeLocationInfo: true, scriptingEnabled: false }
  return ({ source }) => {
    // A partial that starts inside a table would lose its rows if it were read as a whole page.
    const tree = TABLE_PART.test(source) ? parseFragment(source, options) : parse(source, options)
    // Recovery from misnested tags copies an element with its attributes. The copies share one list.
    const seen = new Set<Element['attrs']>()
    return descendants(tree).flatMap((node) => {
      if (!('tagName' in node) || seen.has(node.attrs)) return []
      seen.add(node.attrs)
      return definitionsOf(node)
    })
  }
}

function definitionsOf(element: Element): ReferenceDefinition[] {
  const { tagName, attrs, sourceCodeLocation: place } = element
  const found: ReferenceDefinition[] = []
  const fromAttribute = (kind: string, attribute: string) => {
    const name = attrs.find((each) => each.name === attribute)?.value
    if (!name) return
    const tags = tagsOf({ [`<${tagName}>`]: true, punctuation: /[^\p{L}\p{N}_]/u.test(name) })
    found.push({ name, kind, line: place?.attrs?.[attribute]?.startLine, tags })
  }
  fromAttribute('id', 'id')
  if (element.namespaceURI !== HTML) return found
  if (tagName === 'a') fromAttribute('anchor', 'name')
  if (/^(title|h[1-6])$/.test(tagName)) {
    const inside = descendants(element)
    const name = inside
      .map((node) => ('value' in node ? node.value : ''))
      .join('')
      .replace(/\s+/g, ' ')
      .trim()
    const tags = tagsOf({ [`<${tagName}>`]: true, 'inline markup': inside.some((node) => node !== element && 'tagName' in node) })
    if (name) found.push({ name, kind: tagName === 'title' ? 'title' : 'heading', line: place?.startLine, tags })
  }
  return found
}

// Unclosed tags nest without limit, so this does not recurse.
function descendants(top: Node): Node[] {
  const inOrder: Node[] = []
  const waiting = [top]
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    inOrder.push(node)
    const children = 'content' in node ? node.content.childNodes : 'childNodes' in node ? node.childNodes : []
    for (const child of children.toReversed()) waiting.push(child)
  }
  return inOrder
}
