import type * as Libxml from 'libxml2-wasm'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess } from '../../contract.js'
import { tagsOf } from '../../tags.js'

// libxml2 keeps an element's line in 16 bits.
const LAST_KNOWN_LINE = 65_535

export function xmlParser({ XmlDocument, XmlParseError, ParseOption }: typeof Libxml): InProcess['parse'] {
  // The text is decoded already, and no other file is ever read.
  const option = ParseOption.XML_PARSE_IGNORE_ENC | ParseOption.XML_PARSE_NO_XXE
  return ({ source }) => {
    if (!source.trim()) return []
    let document: Libxml.XmlDocument | undefined
    try {
      document = XmlDocument.fromString(source, { option })
      return definitionsOf(document, source.split('\n'))
    } catch (error) {
      if (!(error instanceof XmlParseError)) throw error
      const [first] = error.details
      return { error: first ? `line ${first.line}: ${first.message}` : error.message }
    } finally {
      document?.dispose()
    }
  }
}

function definitionsOf(document: Libxml.XmlDocument, lines: string[]): ReferenceDefinition[] {
  // libxml2 gives the line where a start tag ends. The tag starts no earlier than the one before it ended.
  let earliest = 1
  const lineOf = (end: number, isThere: (text: string) => boolean) => {
    if (end >= LAST_KNOWN_LINE) return undefined
    for (let line = end; line >= earliest; line -= 1) if (isThere(lines[line - 1] ?? '')) return line
    return end
  }
  const root = qualifiedName(document.root)
  const found: ReferenceDefinition[] = [
    { name: root, kind: 'root', line: lineOf(document.root.line, (text) => text.includes(`<${root}`)) },
  ]
  for (const element of document.find('//*') as Libxml.XmlElement[]) {
    for (const attribute of element.attrs) {
      const { name: kind, prefix } = attribute
      const name = (kind === 'id' || kind === 'name') && attribute.value
      if (!name) continue
      const spellings = ['"', "'"].map((quote) => `${qualifiedName(attribute)}=${quote}${name}${quote}`)
      const line = lineOf(element.line, (text) => spellings.some((spelling) => text.includes(spelling)))
      found.push({ name, kind, line, depth: depthOf(element), tags: tagsOf({ prefixed: prefix }) })
    }
    earliest = element.line
  }
  return found
}

function qualifiedName({ prefix, name }: Libxml.XmlElement | Libxml.XmlAttribute): string {
  return prefix ? `${prefix}:${name}` : name
}

// The root is the whole file, so its children are the top level.
function depthOf(element: Libxml.XmlElement): number {
  let depth = 0
  for (let above = element.parent?.parent; above; above = above.parent) depth += 1
  return depth
}
