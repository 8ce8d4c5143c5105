// What Prism's tree defines without `def`, `class` or `module`.
import * as prism from '@ruby/prism'

/** The suffixes of the methods that a call makes of each name. Only the `attr` family takes more than one name. */
const MAKERS = new Map(
  Object.entries({
    attr: [''],
    attr_reader: [''],
    attr_writer: ['='],
    attr_accessor: ['', '='],
    alias_method: [''],
    define_method: [''],
    define_singleton_method: [''],
  }),
)

const CLASS_MAKERS = ['Class.new', 'Struct.new', 'Data.define']
const EVALS = ['eval', 'class_eval', 'module_eval', 'instance_eval']

// `a += 1` needs a variable that exists, and `a ||= 1` does not.
const WRITES = [
  prism.ConstantWriteNode,
  prism.ConstantOrWriteNode,
  prism.ClassVariableWriteNode,
  prism.ClassVariableOrWriteNode,
  prism.InstanceVariableWriteNode,
  prism.InstanceVariableOrWriteNode,
  prism.GlobalVariableWriteNode,
  prism.GlobalVariableOrWriteNode,
  prism.LocalVariableWriteNode,
  prism.LocalVariableOrWriteNode,
]
const TARGETS = [
  prism.ConstantTargetNode,
  prism.ClassVariableTargetNode,
  prism.InstanceVariableTargetNode,
  prism.GlobalVariableTargetNode,
  prism.LocalVariableTargetNode,
]

/** Places are offsets in bytes. */
interface MadeMethod {
  name: string
  header: number
  offset: number
  end: number
  tags?: Record<string, boolean>
}

interface Variable {
  name: string
  offset: number
  /** The `A` of `A::B = 1`. */
  qualifiers: string[]
  /** `$a` and `::A` belong to no class, wherever they are set. */
  global: boolean
}

/** The methods that `alias`, or a call with no receiver, makes of a literal. */
export function madeMethods(node: prism.Node): MadeMethod[] {
  if (node instanceof prism.AliasMethodNode)
    return methodsNamed(node.newName, [''], node).map((method) => ({ ...method, tags: { alias: true } }))
  if (!(node instanceof prism.CallNode) || node.receiver) return []
  const suffixes = MAKERS.get(node.name) ?? []
  const given = node.arguments_?.arguments_ ?? []
  if (!node.name.startsWith('attr')) return methodsNamed(given[0], suffixes, node)
  return given
    .flatMap((each) => methodsNamed(each, suffixes, node))
    .map((method) => ({ ...method, end: method.offset, tags: { attribute: true } }))
}

/** The first and last byte of a string that a call such as `class_eval` runs as code. */
export function evaluatedText(node: prism.Node): { start: number; end: number } | undefined {
  if (!(node instanceof prism.CallNode) || !EVALS.includes(node.name)) return undefined
  const code = node.arguments_?.arguments_[0]
  const parts: (prism.Node | undefined)[] = code instanceof prism.InterpolatedStringNode ? code.parts : [code]
  const texts = parts.flatMap((part) => (part instanceof prism.StringNode && part.contentLoc.length > 0 ? part.contentLoc : []))
  const [first, last] = [texts[0], texts.at(-1)]
  return first && last && { start: first.startOffset, end: endOf(last) }
}

function methodsNamed(literal: prism.Node | undefined, suffixes: string[], { location }: prism.Node): MadeMethod[] {
  if (!(literal instanceof prism.SymbolNode || literal instanceof prism.StringNode) || !literal.unescaped.value) return []
  const places = { header: location.startOffset, offset: literal.location.startOffset, end: endOf(location) }
  return suffixes.map((suffix) => ({ name: literal.unescaped.value + suffix, ...places }))
}

/** The constants and variables that an assignment defines. */
export function assignedVariables(node: prism.Node): Variable[] {
  if (node instanceof prism.ConstantPathWriteNode || node instanceof prism.ConstantPathOrWriteNode) return qualified(node.target)
  if (!(node instanceof prism.MultiWriteNode)) return plain(node, WRITES)
  return [...node.lefts, ...node.rights].flatMap((target) =>
    target instanceof prism.ConstantPathTargetNode ? qualified(target) : plain(target, TARGETS),
  )
}

/** The tags of what an assignment such as `Point = Struct.new(…)` defines. */
export function heldType(node: prism.Node): Record<string, boolean> {
  const value = 'value' in node ? node.value : undefined
  const call = value instanceof prism.CallNode ? [...constantPath(value.receiver), value.name].join('.') : ''
  return { 'holds a class': CLASS_MAKERS.includes(call), 'holds a module': call === 'Module.new' }
}

function plain(node: prism.Node, types: typeof WRITES | typeof TARGETS): Variable[] {
  if (!('name' in node) || !types.some((type) => node instanceof type)) return []
  const name = String(node.name)
  return [{ name, offset: node.location.startOffset, qualifiers: [], global: name.startsWith('$') }]
}

function qualified({ name, nameLoc, parent }: prism.ConstantPathNode | prism.ConstantPathTargetNode): Variable[] {
  return name ? [{ name, offset: nameLoc.startOffset, qualifiers: constantPath(parent), global: !parent }] : []
}

export function constantPath(node: prism.Node | null): string[] {
  if (node instanceof prism.ConstantReadNode) return [node.name]
  return node instanceof prism.ConstantPathNode && node.name ? [...constantPath(node.parent), node.name] : []
}

/** The offset of the last byte. */
export function endOf({ startOffset, length }: { startOffset: number; length: number }): number {
  return startOffset + length - 1
}
