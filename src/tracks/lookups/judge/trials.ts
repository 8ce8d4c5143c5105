import type { Finding } from '../../../model/finding.js'
import { judgeUndeclared } from '../../graph/judge/strangers.js'
import type { End } from '../../graph/truth/ends.js'
import { edgeName } from '../../graph/truth/entities.js'
import type { Truth } from '../../graph/truth/truth.js'
import { claim, type EndRef } from '../../refs/ref.js'
import type { NameRequest, PathRequest } from '../plan/request.js'
import type { Subjects } from '../subjects.js'

type Request = NameRequest | PathRequest

const WHAT: Record<Request['sort'], string> = {
  query: 'not located first',
  'defined name': 'unresolved name',
  'undefined name': 'invented name',
  'connected pair': 'missing path',
  'reversed pair': 'reversed path',
  'disconnected pair': 'invented path',
}

/** What is wrong with an answer, or undefined if it is right. Paths must be in the corpus's spelling. */
export function fault(request: Request, answer: EndRef[] | boolean, truth: Truth): string | undefined {
  if (request.lookup === 'path' || typeof answer === 'boolean') {
    return answer === (request.sort === 'connected pair') ? undefined : `answered ${answer ? 'yes' : 'no'}`
  }
  const name = request.lookup === 'locate' ? request.target.name : request.name
  // The tool sees the whole source, and may be right about a namesake in code that the compiler was not given.
  const isUnseen = (end: End) =>
    end.name === name && end.candidates.length === 0 && judgeUndeclared(end, truth).is !== 'contradicted'
  const ends = answer.map(truth.identify).filter((end) => request.sort === 'undefined name' || !isUnseen(end))

  if (request.lookup === 'locate') {
    const [first] = ends
    if (!first) return 'answered nothing'
    return first.candidates.includes(request.target) ? undefined : `answered ${shown(first)} first`
  }
  if (request.sort === 'undefined name') {
    // For a name that it does not know, a tool may suggest others.
    const invented = ends.find((end) => end.name === name && (truth.files.has(end.file) || !isUnseen(end)))
    return invented && `answered ${shown(invented)}`
  }
  // A type, a variable or a local function of that name is a true answer too, though none is asked for.
  const stray = ends.find((end) => !end.candidates.some((each) => each.name === name) && !mayBeVariable(end, name, truth))
  if (stray) return `answered ${shown(stray)}`
  const { targets } = request
  const { size } = claim(ends.map(({ candidates }) => candidates.filter((each) => targets.includes(each))))
  if (size === targets.length) return undefined
  return size === 0 ? 'answered nothing' : `answered ${size} of its ${targets.length} definitions`
}

/** The compiler lists no local variable or parameter. A line that calls, mentions or imports the name defines none. */
function mayBeVariable({ file, name, line, unlisted }: End, wanted: string, truth: Truth): boolean {
  const graph = truth.files.get(file)
  if (!graph || name !== wanted || unlisted !== 'written' || !truth.hasWord(file, name, line, line)) return false
  const means = (reach: { to: string; name?: string | undefined }) => (truth.entities.byId(reach.to) ?? reach).name === name
  const isReached = [...graph.calls, ...graph.uses].some((reach) => reach.line === line && reach.to !== 'dynamic' && means(reach))
  return !isReached && !graph.imports.some((each) => each.line === line || each.names?.includes(name))
}

/** The finding for a request that was not answered rightly. */
export function describeRequest(request: Request, { trapOf }: Subjects): Omit<Finding, 'metric' | 'source'> {
  const what = WHAT[request.sort]
  if (request.lookup === 'path')
    return { what, file: request.from.file, name: edgeName(request.from, request.to), line: request.from.line }
  const target = request.lookup === 'locate' ? request.target : request.targets[0]
  const about = request.lookup === 'locate' ? request.target : request
  const trap = target && trapOf(target)
  return { what, file: about.file, name: about.name, ...(target && { line: target.line }), ...(trap && { tags: [trap] }) }
}

function shown({ file, name }: End): string {
  return `${name} in ${file}`
}
