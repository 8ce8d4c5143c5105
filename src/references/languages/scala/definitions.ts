import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'
import { extentFinder, type Node } from './tree.js'
import { parameterFields, type Variable, variablesOf } from './variables.js'

export interface Scalameta {
  parseSource(source: string, options: { dialect: string }): Node | Failure
}

interface Failure {
  error: string
  lineNumber?: number
}

interface ScalaPlace extends Place {
  /** Directly in the body of a class, trait, object, enum or given. */
  member?: boolean
  inFunction?: boolean
  extension?: boolean
  anonymous?: boolean
}

// A file does not state its dialect. Scala 3 goes first, since Scala 2 can read indented blocks as something else.
const DIALECTS = ['Scala3', 'Scala213Source3', 'Scala212']

const KINDS: Record<string, string | undefined> = {
  'Defn.Class': 'class',
  'Defn.Trait': 'trait',
  'Defn.Object': 'object',
  'Pkg.Object': 'object',
  'Defn.Enum': 'enum',
  'Defn.Type': 'type',
  'Decl.Type': 'type',
  'Defn.Given': 'given',
  'Defn.GivenAlias': 'given',
  'Decl.Given': 'given',
  'Defn.Def': 'function',
  'Decl.Def': 'function',
  'Defn.Macro': 'function',
  'Ctor.Secondary': 'function',
}

const MODIFIER_TAGS: Record<string, string | undefined> = {
  'Mod.Private': 'not public',
  'Mod.Protected': 'not public',
  'Mod.Annot': 'decorated',
  'Mod.Abstract': 'abstract',
  'Mod.Case': 'case',
  'Mod.Final': 'final',
  'Mod.Implicit': 'implicit',
  'Mod.Inline': 'inline',
  'Mod.Override': 'override',
  'Mod.Sealed': 'sealed',
}

export function parseScala(scalameta: Scalameta, source: string): Parsed {
  const failures: Failure[] = []
  for (const dialect of DIALECTS) {
    const tree = scalameta.parseSource(source, { dialect })
    if (!('error' in tree)) return definitions(tree, source)
    failures.push(tree)
  }
  // The dialect that read furthest is most likely the file's own.
  const { error, lineNumber = 0 } = failures.reduce((a, b) => ((b.lineNumber ?? 0) > (a.lineNumber ?? 0) ? b : a))
  return { error: `line ${lineNumber + 1}: ${error}` }
}

function definitions(tree: Node, source: string): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const lineOf = lineFinder(source)
  const extentOf = extentFinder(source, lineOf)
  const addVariables = (variables: Variable[], place: Place) => {
    for (const { name, node, kind, debatable } of variables) {
      found.push(
        definitionAt(place, { name: name.value, kind, ...(debatable ? { debatable } : { also: kind }), ...extentOf(node, name) }),
      )
    }
  }
  walk<Node, ScalaPlace>(tree, TOP, (node, place) => {
    const { type = '', name } = node
    if (type === 'Template') return { ...place, member: true, extension: false }
    if (type === 'Defn.ExtensionGroup') return { ...place, extension: true }
    if (type === 'Term.NewAnonymous') return { ...place, local: true, anonymous: true }
    if (type === 'Type.Refine' || type === 'Type.Existential') return { ...place, local: true, member: true }
    // The methods of an extension are wrapped in a block. Any other block is code that runs.
    if (type === 'Term.Block' && !place.extension) return { ...place, local: true, member: false }
    addVariables(variablesOf(node, place), place)
    if (node.ctor && name) addVariables(parameterFields(node), within(place, name.value))
    const kind = KINDS[type]
    if (!kind || !name) return place
    const inFunction = place.inFunction || kind === 'function'
    const inside = { ...place, extension: false, anonymous: false, member: false, local: place.local || inFunction, inFunction }
    if (!name.value) return { ...inside, local: true, anonymous: true }
    const extent = extentOf(node, name)
    const tags = tagsOf(node, place, (offset) => lineOf(offset) > extent.line)
    found.push(
      definitionAt(place, { name: name.value, kind: kind === 'function' && place.member ? 'method' : kind, ...extent, tags }),
    )
    return within(inside, name.value)
  })
  return found
}

function tagsOf(node: Node, place: ScalaPlace, isBelowName: (offset: number) => boolean): Record<string, unknown> {
  const groups = node.paramClauseGroups ?? []
  const signatureEnd = (node.decltpe ?? groups.at(-1) ?? node.paramClauses?.at(-1))?.pos.end
  return {
    ...Object.fromEntries((node.mods ?? []).flatMap(({ type = '' }) => MODIFIER_TAGS[type] ?? []).map((tag) => [tag, true])),
    generic: [node, ...groups].some(({ tparamClause }) => tparamClause?.values.length),
    operator: !/^[\p{L}_$]/u.test(node.name?.value ?? ''),
    signature: node.type?.startsWith('Decl.'),
    constructor: node.type === 'Ctor.Secondary',
    'package object': node.type === 'Pkg.Object',
    extension: place.extension,
    'in an anonymous class': place.anonymous,
    'multi-line signature': signatureEnd && isBelowName(signatureEnd - 1),
  }
}
