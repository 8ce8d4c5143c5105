import type { Codebase, TrueCall, TrueDefinition } from '../../corpus/generated/codebase.js'
import type { CallForm } from '../../corpus/generated/program.js'
import type { CallSite, Declaration, FileGraph, Id } from './contract.js'

const SHAPE_OF: Record<CallForm, CallSite['shape']> = {
  bare: 'plain',
  imported: 'plain',
  qualified: 'qualified',
  self: 'this',
  instance: 'receiver',
}

/** What a compiler would see in generated code. */
export function generatedGraphs({ files, definitions, calls }: Codebase): FileGraph[] {
  const graphs = new Map<string, FileGraph>(
    [...files.keys()].map((file) => [file, { file, declarations: [], calls: [], uses: [], imports: [] }]),
  )
  for (const definition of definitions) {
    const declaration = declarationOf(definition)
    const { file, declared } = definition
    graphs.get(file)?.declarations.push(declaration)
    if (declared)
      graphs
        .get(declared.file)
        ?.declarations.push({ ...declaration, line: declared.line, endLine: declared.line, prototype: true })
  }
  for (const call of calls) addCall(call, graphs.get(call.from.file))
  return [...graphs.values()]
}

/** No two definitions start on one line. */
export function generatedId({ file, line }: TrueDefinition): Id {
  return `${file}:${line}`
}

function declarationOf(definition: TrueDefinition): Declaration {
  const { name, line, endLine, role } = definition
  const around = ancestorsOf(definition)
  const within = around.find(({ role }) => role !== 'container')
  return {
    id: generatedId(definition),
    kind: role === 'container' ? 'type' : 'function',
    name,
    owner: around.flatMap((each) => (each.role === 'container' ? each.name : [])).join('.'),
    line,
    endLine,
    within: within && generatedId(within),
  }
}

function addCall({ from, to, line, form, constructedAt }: TrueCall, graph: FileGraph | undefined): void {
  const caller = generatedId(ancestorsOf(from).find(({ role }) => role !== 'container') ?? from)
  const type = form === 'instance' ? to.parent : undefined
  if (type && constructedAt)
    graph?.calls.push({ caller, line: constructedAt, name: type.name, shape: 'new', to: generatedId(type) })
  else if (type) graph?.uses.push({ caller, to: generatedId(type) })
  graph?.calls.push({ caller, line, name: to.name, shape: SHAPE_OF[form], to: generatedId(to) })
}

// The outermost first.
function ancestorsOf({ parent }: TrueDefinition): TrueDefinition[] {
  return parent ? [...ancestorsOf(parent), parent] : []
}
