import type { Also, ReferenceDefinition } from '../../../model/definition.js'
import type { Signature } from '../../../model/signature.js'
import { tagsOf } from '../../tags.js'

/** What surrounds a node. */
export interface Place {
  /** One entry for each enclosing definition. An entry may be a dotted path. */
  owners: readonly string[]
  local?: boolean
  conditional?: boolean
  /** The innermost owner has no name in the text. */
  anyOwner?: boolean | undefined
}

export interface Named extends Signature {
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
  { owners, local, conditional, anyOwner }: Place,
  { name, kind, line, headerLine = line, endLine, also, debatable, parameters, visibility, tags = {} }: Named,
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
    ...(anyOwner && { anyOwner }),
    ...(local && { local }),
    ...(conditional && { conditional }),
    ...(debatable && { debatable }),
    ...(parameters && { parameters }),
    ...(visibility && { visibility }),
    tags: tagsOf(tags),
  }
}

export function within<Around extends Place>(place: Around, owner: string): Around {
  return { ...place, owners: [...place.owners, owner] }
}
