import { defects, ERRORS, type Metric, type Metrics, ratio } from '../../../model/metric.js'
import { type MetricPlan, metricIds, OTHER_KIND } from '../metric-ids.js'
import { SIDE_NOUNS } from '../rules.js'
import { countedListings, type Given, heldBeside, verdictOf } from './given.js'
import { MEASURES, type Measure } from './measures.js'
import { counts, type FileScore, type Found, metricKeyOf } from './outcomes.js'

type Tally = Record<'defined' | 'held' | 'found' | 'owned' | 'listed' | 'real', number>

export function extractionMetrics(files: readonly FileScore[], plan: MetricPlan, given: Given): Metrics {
  const { language, rules, sides } = plan.scoring
  const inSource = files.filter(({ isForeign }) => !isForeign)
  const whole: Metrics = {
    files: ratio(inSource.filter(({ answer }) => answer !== 'not held').length, inSource.length, 'no file parsed'),
    duplicates: defects(files.reduce((sum, { duplicates }) => sum + duplicates.length, 0)),
    [ERRORS]: defects(files.filter(({ answer }) => typeof answer === 'object' && 'error' in answer).length),
  }
  for (const measure of MEASURES) whole[measure.id] = shareRight(files, measure, given)
  for (const [key, { defined, held, found, owned, listed, real }] of tally(
    files,
    [...language.kinds, ...sides, OTHER_KIND],
    given,
  )) {
    const side = sides.find((each) => each === key)
    const isUnclaimed = side !== undefined && !given.sides.has(side)
    const none = isUnclaimed
      ? `the tool lists no ${SIDE_NOUNS[side]}s`
      : defined === 0
        ? 'none in the corpus'
        : 'none in the files that it holds'
    // Under `match: 'owner'` a wrong owner has cost recall already, and only a missing one is left to charge.
    const underOwner = rules.match === 'name' ? ratio(owned, held, none) : ratio(owned, found, held === 0 ? none : 'none found')
    const families = {
      recall: ratio(found, held, none),
      'recall-all': ratio(found, defined, none),
      precision: ratio(real, listed, 'none listed'),
      owner: given.owners ? underOwner : { absent: 'the tool gives no owners' },
    }
    for (const [family, metric] of Object.entries(families))
      whole[`${family}.${key}`] = language.kinds.includes(key) ? metric : { ...metric, side: true }
  }
  return Object.fromEntries(metricIds(plan).flatMap((id) => (whole[id] ? [[id, whole[id]]] : [])))
}

function tally(files: readonly FileScore[], keys: readonly string[], given: Given): Map<string, Tally> {
  const tallies = new Map(keys.map((key) => [key, { defined: 0, held: 0, found: 0, owned: 0, listed: 0, real: 0 }]))
  for (const file of files) {
    for (const judged of [...file.judged, ...heldBeside(file, given)]) {
      const { outcome, underOwner } = judged
      const tally = tallies.get(metricKeyOf(judged))
      if (!tally || !counts(outcome)) continue
      tally.defined += 1
      if (outcome !== 'file not held') tally.held += 1
      if (outcome === 'found') tally.found += 1
      if (underOwner) tally.owned += 1
    }
    for (const { kind, real } of countedListings(file, given)) {
      const tally = tallies.get(kind)
      if (!tally) continue
      tally.listed += 1
      if (real) tally.real += 1
    }
  }
  return tallies
}

function shareRight(files: readonly FileScore[], measure: Measure, given: Given): Metric {
  const hasFound = files.some(({ found }) => found.length > 0)
  let [compared, right] = [0, 0]
  for (const { found } of given.measures.has(measure) ? files : []) {
    for (const each of found) {
      const verdict = verdictOf(each, measure, given)
      if (verdict !== undefined) compared += 1
      if (verdict) right += 1
    }
  }
  const index = MEASURES.indexOf(measure)
  const isKnown = ({ isRight, listing }: Found) => isRight[index] !== undefined || (measure.id === 'spans' && listing.endUnknown)
  const silent = files.some(({ found }) => found.some(isKnown)) ? 'tool' : 'reference'
  return ratio(right, compared, hasFound ? `the ${silent} gives no ${measure.noun}` : 'the tool finds nothing')
}
