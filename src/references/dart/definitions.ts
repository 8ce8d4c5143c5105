import { z } from 'zod'
import type { ReferenceDefinition } from '../../model/definition.js'
import { validate } from '../../model/validate.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'

const outlineSchema = z.object({
  element: z.object({
    kind: z.string(),
    name: z.string(),
    flags: z.int(),
    location: z.object({ offset: z.int(), startLine: z.int() }).optional(),
    parameters: z.string().optional(),
    typeParameters: z.string().optional(),
  }),
  get children() {
    return z.array(outlineSchema).optional()
  },
})

type Outline = z.infer<typeof outlineSchema>

const ABSTRACT = 1
const STATIC = 8

const KINDS: Record<string, string | undefined> = {
  CLASS: 'class',
  CLASS_TYPE_ALIAS: 'class',
  MIXIN: 'mixin',
  ENUM: 'enum',
  EXTENSION: 'extension',
  EXTENSION_TYPE: 'extension',
  FUNCTION_TYPE_ALIAS: 'type',
  TYPE_ALIAS: 'type',
  FUNCTION: 'function',
  METHOD: 'function',
  GETTER: 'function',
  SETTER: 'function',
  CONSTRUCTOR: 'function',
}

/** The definitions in the analysis server's outline of `source`. */
export function dartDefinitions(outline: unknown, source: string): ReferenceDefinition[] {
  const list = ({ element, children = [] }: Outline, place: Place, member: boolean): ReferenceDefinition[] => {
    const kind = KINDS[element.kind]
    // The constructor `Point.origin` is the method `origin`, and the unnamed one is the method `Point`.
    const name = element.kind === 'CONSTRUCTOR' ? element.name.replace(/^.*\./, '') : element.name
    const holdsMembers = kind !== undefined && kind !== 'function'
    const inside = { ...(kind && name ? within(place, name) : place), local: place.local || !holdsMembers }
    const held = children.flatMap((child) => list(child, inside, holdsMembers))
    if (!kind || !name || !element.location) return held
    const tags = {
      abstract: element.flags & ABSTRACT,
      static: member && element.flags & STATIC,
      'not public': name.startsWith('_'),
      generic: element.typeParameters,
      accessor: element.kind === 'GETTER' || element.kind === 'SETTER',
      constructor: element.kind === 'CONSTRUCTOR',
      operator: !/^[\w$]/.test(name),
      'multi-line signature': element.parameters && hasLineBreakInParameters(source, element.location.offset),
    }
    const line = element.location.startLine
    return [definitionAt(place, { name, kind: kind === 'function' && member ? 'method' : kind, line, tags }), ...held]
  }
  const { children = [] } = validate(outlineSchema, outline, "The analysis server's outline")
  return children.flatMap((child) => list(child, TOP, false))
}

// The outline gives no place for the parameters. This decides only a tag, so a bracket in a string may fool it.
function hasLineBreakInParameters(source: string, nameOffset: number): boolean {
  let depth = 0
  for (let at = nameOffset; at < source.length; at += 1) {
    if (source[at] === '\n') return true
    if (source[at] === '(') depth += 1
    if (source[at] === ')' && --depth === 0) break
  }
  return false
}
