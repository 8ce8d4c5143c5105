import type { Finding } from '../../model/finding.js'
import { edgeName, type Identified, type Identify } from '../refs/generated.js'
import { claim, type Ref } from '../refs/ref.js'
import type { Request } from './requests.js'

const WHAT: Record<Request['sort'], string> = {
  query: 'not located first',
  'defined name': 'unresolved name',
  'undefined name': 'invented name',
  'connected pair': 'missing path',
  'reversed pair': 'reversed path',
  'disconnected pair': 'invented path',
}

/** What is wrong with an answer, or undefined if it is right. */
export function fault(request: Request, answer: Ref[] | boolean, identify: Identify): string | undefined {
  if (request.lookup === 'path' || typeof answer === 'boolean') {
    return answer === (request.sort === 'connected pair') ? undefined : `answered ${answer ? 'yes' : 'no'}`
  }
  if (request.lookup === 'locate') {
    const [first] = answer.slice(0, 1).map(identify)
    if (!first) return 'answered nothing'
    return first.candidates.includes(request.target) ? undefined : `answered ${shown(first)} first`
  }
  // For a name that it does not know, a tool may suggest others.
  const refs = answer.map(identify).filter(({ name }) => request.sort === 'defined name' || name === request.name)
  const stray = refs.find(({ candidates }) => !candidates.some((candidate) => request.targets.includes(candidate)))
  if (stray) return `answered ${shown(stray)}`
  const { size } = claim(refs.map(({ candidates }) => candidates))
  if (size === request.targets.length) return undefined
  return size === 0 ? 'answered nothing' : `answered ${size} of its ${request.targets.length} definitions`
}

/** The finding for a request that was not answered rightly. */
export function describeRequest(request: Request): Omit<Finding, 'metric' | 'source'> {
  const what = WHAT[request.sort]
  if (request.lookup === 'path')
    return { what, file: request.from.file, name: edgeName(request.from, request.to), line: request.from.line }
  const target = request.lookup === 'locate' ? request.target : request.targets[0]
  const about = request.lookup === 'locate' ? request.target : request
  const tags = target?.trap && target.trap !== 'plain' ? [target.trap] : undefined
  return { what, file: about.file, name: about.name, ...(target && { line: target.line }), ...(tags && { tags }) }
}

function shown({ file, name }: Identified): string {
  return `${name} in ${file}`
}
