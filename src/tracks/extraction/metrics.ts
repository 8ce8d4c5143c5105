import { defects, ERRORS, type Metric, type Metrics, ratio } from '../../model/metric.js'
import { type MetricPlan, metricIds } from './metric-ids.js'
import { anyListed, counts, type FileScore, type Judged } from './outcomes.js'

/** What a tool says besides names. It is measured only on what it gives somewhere. */
export type Given = Record<'owners' | 'lines' | 'endLines', boolean>

type Tally = Record<'defined' | 'held' | 'found' | 'owned' | 'listed' | 'real', number>

export function whatIsGiven(files: readonly FileScore[], members: readonly string[]): Given {
  const hasOwner = ({ definition, ownerGiven }: Judged) => ownerGiven && members.includes(definition.kind)
  return {
    owners:
      anyListed(files, ({ kind, owner, ownerInferred }) => owner && !ownerInferred && kind && members.includes(kind)) ||
      files.some(({ judged }) => judged.some(hasOwner)),
    lines: anyListed(files, ({ line }) => line),
    // ctags gives a shell script's here-documents a last line, and its functions none.
    endLines: files.some(({ judged }) => judged.some(({ foundBy }) => foundBy?.endLine)),
  }
}

export function extractionMetrics(files: readonly FileScore[], plan: MetricPlan, given: Given): Metrics {
  const tallies = tallyKinds(files, plan.scoring.language.kinds)
  const whole: Metrics = {
    files: ratio(files.filter(({ answer }) => answer !== 'not held').length, files.length, 'no file parsed'),
    duplicates: defects(files.reduce((sum, { duplicates }) => sum + duplicates.length, 0)),
    lines: given.lines ? shareRight(files, 'rightLine', 'lines') : { absent: 'the tool gives no lines' },
    spans: given.endLines ? shareRight(files, 'rightEnd', 'last lines') : { absent: 'the tool gives no last lines' },
    [ERRORS]: defects(files.filter(({ answer }) => typeof answer === 'object' && 'error' in answer).length),
  }
  for (const [kind, { defined, held, found, owned, listed, real }] of tallies) {
    const none = defined === 0 ? 'none in the corpus' : 'none in the files that it holds'
    whole[`recall.${kind}`] = ratio(found, held, none)
    whole[`recall-all.${kind}`] = ratio(found, defined, none)
    whole[`precision.${kind}`] = ratio(real, listed, 'none listed')
    // Under `match: 'owner'` a wrong owner has cost recall already, and only a missing one is left to charge.
    const underOwner =
      plan.scoring.rules.match === 'name' ? ratio(owned, held, none) : ratio(owned, found, held === 0 ? none : 'none found')
    whole[`owner.${kind}`] = given.owners ? underOwner : noOwners(files)
  }
  return Object.fromEntries(metricIds(plan).flatMap((id) => (whole[id] ? [[id, whole[id]]] : [])))
}

// Revision 1 measured the owners that an adapter had inferred, as if they were the tool's.
function noOwners(files: readonly FileScore[]): Metric {
  const wasMeasured = anyListed(files, ({ since, ownerInferred }) => since || ownerInferred)
  return { absent: 'the tool gives no owners', ...(wasMeasured && { since: 2 }) }
}

function tallyKinds(files: readonly FileScore[], kinds: readonly string[]): Map<string, Tally> {
  const tallies = new Map(kinds.map((kind) => [kind, { defined: 0, held: 0, found: 0, owned: 0, listed: 0, real: 0 }]))
  for (const { judged, listed } of files) {
    for (const { definition, outcome, underOwner } of judged) {
      const tally = tallies.get(definition.kind)
      if (!tally || !counts(outcome)) continue
      tally.defined += 1
      if (outcome !== 'file not held') tally.held += 1
      if (outcome === 'found') tally.found += 1
      if (underOwner) tally.owned += 1
    }
    for (const { kind, real } of listed) {
      const tally = tallies.get(kind)
      if (!tally) continue
      tally.listed += 1
      if (real) tally.real += 1
    }
  }
  return tallies
}

function shareRight(files: readonly FileScore[], position: 'rightLine' | 'rightEnd', noun: string): Metric {
  let [found, compared, right] = [0, 0, 0]
  for (const { judged } of files) {
    for (const each of judged) {
      if (each.outcome === 'found') found += 1
      if (each[position] !== undefined) compared += 1
      if (each[position]) right += 1
    }
  }
  return ratio(right, compared, found === 0 ? 'the tool finds nothing' : `the reference gives no ${noun}`)
}
