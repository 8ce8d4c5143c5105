import type { TrueDefinition } from '../../../corpus/generated/codebase.js'
import type { Identified } from '../../refs/generated.js'
import { claim } from '../../refs/ref.js'

export interface JudgedDefinitions {
  found: Set<TrueDefinition>
  /** One for each file and name. */
  invented: Identified[]
  ambiguous: number
}

// No generated class has a constructor, but a tool may list the implicit one.
const CONSTRUCTORS = new Set(['constructor', 'new', 'init', '<init>', '__init__', 'initialize', 'ctor'])

/** Classes, prototypes, constructors and filler count on neither side. */
export function judgeDefinitions(listed: readonly Identified[]): JudgedDefinitions {
  const real = listed.filter((ref) => !ref.prototype && ref.candidates.some(({ role }) => role === 'callable'))
  const invented = listed.filter((ref) => ref.candidates.length === 0 && !isConstructor(ref))
  return {
    found: claim(real.map(({ candidates }) => candidates)),
    invented: [...new Map(invented.map((ref) => [`${ref.file}\t${ref.name}`, ref])).values()],
    ambiguous: real.filter(({ candidates }) => candidates.length > 1).length,
  }
}

export function isConstructor({ name, candidates }: Identified): boolean {
  return CONSTRUCTORS.has(name) || candidates.some(({ role }) => role === 'container')
}
