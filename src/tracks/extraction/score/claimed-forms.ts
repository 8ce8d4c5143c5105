import { hash } from 'node:crypto'
import type { Measurement, Unclaimed } from '../../../model/measurement.js'
import { sortedRecord } from '../../../model/order.js'
import { nameOf } from './findings.js'
import { type Given, verdictOf } from './given.js'
import { MEASURES } from './measures.js'
import { type FileScore, type Found, type Judged, metricKeyOf } from './outcomes.js'

/** Floors name each form by this. One metric has a few dozen at most. */
function idOf(form: string): string {
  return hash('sha256', form, 'base64url').slice(0, 4)
}

/** The forms that each metric holds, and those that it leaves out since the tool does not claim them. */
export function claimedForms(
  sources: readonly { name: string; files: readonly FileScore[] }[],
  given: Given,
  members: readonly string[],
): Required<Pick<Measurement, 'claimed' | 'unclaimed'>> {
  const byForm = MEASURES.filter((measure) => measure.isGivenByForm && given.measures.has(measure))
  const claimed = new Map<string, Set<string>>()
  const unclaimed = new Map<string, Unclaimed>()
  const claim = (metric: string, form = '') => claimed.set(metric, (claimed.get(metric) ?? new Set<string>()).add(form))
  for (const { name: source, files } of sources) {
    for (const { path, beside, found } of files) {
      const leaveOut = (metric: string, each: Judged | Found) => {
        const { form = '', definition } = each
        const known = unclaimed.get(metric + form)
        if (known) known.count += 1
        else
          unclaimed.set(metric + form, {
            metric,
            form: idOf(form),
            count: 1,
            first: { source, file: path, name: nameOf(each, members), line: definition.line },
          })
      }
      for (const each of beside) {
        const metric = `recall.${metricKeyOf(each)}`
        if (given.forms.has(each.form)) claim(metric, each.form)
        else leaveOut(metric, each)
        if (each.twinForm && given.forms.has(each.twinForm)) claim(metric, each.twinForm)
      }
      for (const measure of byForm) {
        const index = MEASURES.indexOf(measure)
        for (const each of found) {
          if (verdictOf(each, measure, given) !== undefined) claim(measure.id, each.form)
          else if (each.isRight[index] !== undefined) leaveOut(measure.id, each)
        }
      }
    }
  }
  const ids = sortedRecord(Array.from(claimed, ([metric, forms]) => [metric, [...forms].map(idOf).sort()]))
  return { claimed: ids, unclaimed: [...unclaimed.values()] }
}
