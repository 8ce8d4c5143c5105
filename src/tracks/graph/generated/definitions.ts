import type { TrueDefinition } from '../../../corpus/generated/codebase.js'
import { groupBy } from '../../../model/order.js'
import type { Identified } from '../../generated-corpus.js'
import { claim } from '../../refs/ref.js'
import type { DEFINITION_FAMILIES } from '../metrics.js'
import { type Item, precision, recall, type Tally } from '../tally.js'

export interface ScoredDefinitions {
  tallies: Record<(typeof DEFINITION_FAMILIES)[number], Tally>
  found: Set<TrueDefinition>
  ambiguous: number
}

/** Classes, prototypes, constructors and filler count on neither side. */
export function scoreDefinitions(listed: readonly Identified[], truth: readonly TrueDefinition[]): ScoredDefinitions {
  const isReal = ({ declarations, definitions }: Identified) =>
    !declarations.some(({ prototype }) => prototype) && definitions.some(({ role }) => role === 'callable')
  const real = listed.filter(isReal)
  const invented = groupBy(
    listed.filter(({ candidates }) => candidates.length === 0),
    ({ file, name }) => `${file}\t${name}`,
  )
  const found = claim(real.map(({ definitions }) => definitions))
  const files = [...groupBy(truth, ({ file }) => file)]
  const unparsed = files.filter(([, definitions]) => !definitions.some((each) => found.has(each)))
  const missing = ({ file, label, line, trap }: TrueDefinition): Item => ({
    what: 'missing definition',
    file,
    name: label,
    line,
    ...(trap && trap !== 'plain' && { tags: [trap] }),
  })
  return {
    tallies: {
      definitions: recall(truth.length, truth.filter((each) => !found.has(each)).map(missing)),
      'definition-precision': precision(
        found.size,
        [...invented.values()].map(([{ file, name, line }]) => ({
          what: 'invented definition',
          file,
          name,
          ...(line && { line }),
        })),
      ),
      parsed: recall(
        files.length,
        unparsed.map(([file]) => ({ what: 'unparsed file', file, name: '' })),
      ),
    },
    found,
    ambiguous: real.filter(({ definitions }) => definitions.length > 1).length,
  }
}
