import { ownerSegments, type ReferenceDefinition } from '../../model/definition.js'
import type { Reference } from '../../references/contract.js'

export interface ExtractionRules {
  /** `non-local`: all but what a function body holds. `top-level`: unconditional top-level definitions and their direct members. */
  scope: 'non-local' | 'top-level' | 'all'
  /** `owner`: a member is found only under its owner. `name`: anywhere in the file. */
  match: 'owner' | 'name'
  /** `once`: for each file, kind, name and, of a member, owner. `each`: every definition. */
  count: 'once' | 'each'
}

/** A definition of either side, as a skip rule sees it. The tool's side has no tags. */
export interface SkipCandidate {
  name: string
  kind: string
  owner: string | undefined
  line: number | undefined
  file: string
  tags: readonly string[]
}

export type SkipRule = (definition: SkipCandidate) => boolean

export type SkipRules = Record<string, SkipRule>

/** Everything that decides a score besides the two lists. */
export interface Scoring {
  language: Pick<Reference, 'kinds' | 'members' | 'fold'>
  rules: ExtractionRules
  skip: SkipRules
}

export const DEFAULT_RULES: ExtractionRules = { scope: 'non-local', match: 'owner', count: 'once' }

export function inScope(definition: ReferenceDefinition, scope: ExtractionRules['scope'], members: readonly string[]): boolean {
  if (definition.debatable) return false
  if (scope === 'all') return true
  if (definition.local) return false
  return scope === 'non-local' || (!definition.conditional && !isNested(definition, members))
}

/** Deeper than the top level, or for a member, than a top-level owner. */
export function isNested(definition: ReferenceDefinition, members: readonly string[]): boolean {
  return (definition.depth ?? ownerSegments(definition.owner).length) > (members.includes(definition.kind) ? 1 : 0)
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text)
}

export function foldName(name: string, fold: Reference['fold']): string {
  const normal = isAscii(name) ? name : name.normalize(fold === 'NFKC' ? 'NFKC' : 'NFC')
  return fold === 'case' ? normal.toLowerCase() : normal
}
