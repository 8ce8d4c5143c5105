import type { Cause } from '../../../model/measurement.js'
import { groupBy } from '../../../model/order.js'
import { rankTraits, type Trait } from '../../rank-traits.js'
import { type Given, verdictOf } from '../score/given.js'
import { MEASURES } from '../score/measures.js'
import type { FileScore, Found } from '../score/outcomes.js'
import { countListed } from '../score/parameters.js'

interface Item {
  found: Found
  outcome: string
}

const CUT_SHORT = ['shortened', 'stops early']
const LISTS_THAT_SHOW_A_LIMIT = 3

/** What the wrong parameter lists share, and what the wrong visibilities do. Findings tell their cause by their tags. */
export function signatureCauses(sources: readonly { files: FileScore[] }[], given: Given): Cause[] {
  const files = sources.flatMap((source) => source.files)
  return MEASURES.flatMap((measure) => {
    const { id, tags } = measure
    if (!tags || !given.measures.has(measure)) return []
    const items = files.flatMap((file) =>
      file.found.flatMap((found): Item[] => {
        const isRight = verdictOf(found, measure, given)
        return isRight === undefined ? [] : [{ found, outcome: isRight ? 'found' : 'wrong' }]
      }),
    )
    if (items.every(({ outcome }) => outcome === 'found')) return []
    const tagged = items.flatMap((item) => tags(item.found).map((tag) => ({ tag, item })))
    const traits = Array.from(
      groupBy(tagged, ({ tag }) => tag),
      ([subject, group]): Trait<Item> => {
        const holders = group.map(({ item }) => item)
        if (!CUT_SHORT.includes(subject)) return { type: 'syntax', subject, holders }
        return { type: 'short list', subject, holders, limit: limitOf(holders, items) }
      },
    )
    return rankTraits(id, items, traits).map(({ cause }) => cause)
  })
}

/** The count at which all these lists stop, if no list of the tool is longer. */
function limitOf(short: readonly Item[], all: readonly Item[]): number | undefined {
  const count = ({ found }: Item) => countListed(found.listing.parameters)
  const longest = all.reduce((most, each) => Math.max(most, count(each)), 0)
  const isLimit = longest > 0 && short.length >= LISTS_THAT_SHOW_A_LIMIT && short.every((each) => count(each) === longest)
  return isLimit ? longest : undefined
}
