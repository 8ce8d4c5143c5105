import type { Spelling } from '../model/conventions.js'
import { entityReader, type Facts, indexBy } from './entity.js'
import { type Fit, inHeader, OWNERS, ownerFit } from './fit.js'
import { type Mention, mentionReader, type Said } from './names.js'

/** Where a ref's line is, from the best fit to the worst. `beside` is one line off the header, as in a count from 0. */
const PLACES = ['header', 'beside', 'body', 'above', 'unsaid', 'elsewhere'] as const

export interface Identified<Definition> {
  mention: Mention
  /** All that fit best. None if the file has no such name, and several if the ref does not tell which. */
  candidates: Definition[]
  /** How those fit. `above` is a line with no definition between it and the header, such as that of a comment. */
  owner: Fit['owner']
  place: (typeof PLACES)[number]
}

/** Tells which of one file's definitions a ref means. Any number of refs may mean the same one. */
export function identifier<Definition extends Facts>(
  definitions: readonly Definition[],
  spelling: Spelling = {},
): (ref: Said & { line?: number | null | undefined }) => Identified<Definition> {
  const byKey = indexBy(definitions.map(entityReader(spelling)), ({ keys }) => keys)
  const read = mentionReader(byKey, spelling)
  return (ref) => {
    const line = ref.line ?? undefined
    const mention = read(ref)
    const byToken = () =>
      mention.tokens
        .flatMap((token) => byKey.get(token) ?? [])
        .filter(({ definition }) => line === undefined || inHeader(line, definition))
    const fits = (byKey.get(mention.key) ?? byToken()).map((entity) => {
      // A bare name is no evidence for the definition that has no owner.
      const owner = mention.owners.length === 0 ? 'unsaid' : ownerFit(mention, entity)
      const place = placeOf(line, entity.definition, definitions)
      return { definition: entity.definition, owner, place, cost: OWNERS.indexOf(owner) * PLACES.length + PLACES.indexOf(place) }
    })
    const [best] = fits.sort((a, b) => a.cost - b.cost)
    const candidates = fits.filter(({ cost }) => cost === best?.cost).map(({ definition }) => definition)
    return { mention, candidates, owner: best?.owner ?? 'unsaid', place: best?.place ?? 'unsaid' }
  }
}

function placeOf(line: number | undefined, definition: Facts, all: readonly Facts[]): (typeof PLACES)[number] {
  if (line === undefined || definition.line === undefined) return 'unsaid'
  if (inHeader(line, definition)) return 'header'
  if (inHeader(line + 1, definition) || inHeader(line - 1, definition)) return 'beside'
  const first = definition.headerLine ?? definition.line
  if (line > first) return line <= (definition.endLine ?? 0) ? 'body' : 'elsewhere'
  const endsBetween = ({ line: start = 0, endLine = start }: Facts) => line <= endLine && endLine < first
  return all.some(endsBetween) ? 'elsewhere' : 'above'
}
