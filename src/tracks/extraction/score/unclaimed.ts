import type { Unclaimed } from '../../../model/measurement.js'
import type { ScoredSource } from '../trial.js'
import { nameOf } from './findings.js'
import { type Given, verdictOf } from './given.js'
import { MEASURES } from './measures.js'
import { type Found, type Judged, metricKeyOf } from './outcomes.js'

/** The forms that a metric leaves out, since the tool does not claim them. If it has given one up, that is among these. */
export function unclaimedForms(sources: readonly ScoredSource[], given: Given, members: readonly string[]): Unclaimed[] {
  const forms = new Map<string, Unclaimed>()
  const byForm = [...given.measures.keys()].filter(({ isGivenByForm }) => isGivenByForm)
  for (const { name: source, files } of sources) {
    for (const { path, beside, found } of files) {
      const add = (metric: string, each: Judged | Found) => {
        const key = `${metric}\0${each.form}`
        const form = forms.get(key)
        if (form) form.count += 1
        else
          forms.set(key, {
            metric,
            count: 1,
            first: { source, file: path, name: nameOf(each, members), line: each.definition.line },
          })
      }
      for (const each of beside) if (!given.forms.has(each.form)) add(`recall.${metricKeyOf(each)}`, each)
      for (const measure of byForm) {
        const index = MEASURES.indexOf(measure)
        for (const each of found) if (verdictOf(each, measure, given) !== each.isRight[index]) add(measure.id, each)
      }
    }
  }
  return [...forms.values()]
}
