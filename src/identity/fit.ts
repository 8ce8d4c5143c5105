import type { Entity, Facts } from './entity.js'
import type { Mention } from './names.js'

/** Each list runs from the best fit to the worst. */
export const PLACES = ['header', 'lead', 'unsaid', 'elsewhere'] as const
export const NAMES = ['exact', 'alias', 'token', 'near'] as const
export const OWNERS = ['right', 'unsaid', 'wrong'] as const

/** How well what a tool said fits one definition. `lead` is the comment directly above its header. */
export interface Fit {
  place: (typeof PLACES)[number]
  name: (typeof NAMES)[number]
  owner: (typeof OWNERS)[number]
}

/** From its first decorator, attribute or modifier to its name, or at another line where the reference lets it start. */
export function inHeader(line: number | undefined, definition: Facts): boolean {
  if (line === undefined || definition.line === undefined) return false
  const isAbove = line <= definition.line && line >= (definition.headerLine ?? definition.line)
  return isAbove || definition.otherLines?.includes(line) === true
}

/** `codeFrom` gives the first line, from this one on, that is no comment. */
export function placeFit(line: number | undefined, definition: Facts, codeFrom: (line: number) => number): Fit['place'] {
  if (line === undefined || definition.line === undefined) return 'unsaid'
  if (inHeader(line, definition)) return 'header'
  return line < definition.line && inHeader(codeFrom(line), definition) ? 'lead' : 'elsewhere'
}

export function nameFit({ key, tokens }: Mention, { keys }: Entity): Fit['name'] {
  if (keys[0] === key) return 'exact'
  if (keys.includes(key)) return 'alias'
  return keys.some((each) => tokens.includes(each)) ? 'token' : 'near'
}

/** Naming no owner is right for a definition that has none. */
export function ownerFit({ owners: said, isOwnerVague }: Mention, { owners }: Entity): Fit['owner'] {
  if (said.length === 0) return owners[0].length === 0 ? 'right' : 'unsaid'
  for (const chain of said) for (const real of owners) if (agree(chain, real)) return 'right'
  return isOwnerVague ? 'unsaid' : 'wrong'
}

/** They end alike, and neither contradicts the other further out. Either may leave out a level, such as a namespace. */
function agree(said: readonly string[], real: readonly string[]): boolean {
  if (real.length === 0 || said.at(-1) !== real.at(-1)) return false
  let open = real.length - 2
  for (let index = said.length - 2; index >= 0 && open >= 0; index--) {
    const found = real.lastIndexOf(said[index] ?? '', open)
    if (found !== -1) open = found - 1
    else if (said.lastIndexOf(real[open] ?? '', index) === -1) return false
  }
  return true
}
