import type { Also, ReferenceDefinition } from '../../model/definition.js'
import { tagsOf } from '../tags.js'

/** What surrounds a node. */
export interface Place {
  /** One entry for each enclosing definition. An entry may be a dotted path. */
  owners: readonly string[]
  local?: boolean
  conditional?: boolean
}

export interface Named {
  name: string
  kind: string
  line: number
  /** Where its header starts. It is kept only if that is above `line`. */
  headerLine?: number | undefined
  endLine?: number | undefined
  also?: Also | undefined
  debatable?: boolean | undefined
  /** A tag applies where its value is truthy. */
  tags?: Record<string, unknown>
}

export const TOP: Place = { owners: [] }

export function definitionAt(
  { owners, local, conditional }: Place,
  { name, kind, line, headerLine = line, endLine, also, debatable, tags = {} }: Named,
): ReferenceDefinition {
  return {
    name,
    kind,
    line,
    ...(headerLine < line && { headerLine }),
    ...(endLine && { endLine }),
    ...(also && { also }),
    depth: owners.length,
    ...(owners.length > 0 && { owner: owners.join('.') }),
    ...(local && { local }),
    ...(conditional && { conditional }),
    ...(debatable && { debatable }),
    tags: tagsOf(tags),
  }
}

export function within<Around extends Place>(place: Around, owner: string): Around {
  return { ...place, owners: [...place.owners, owner] }
}
