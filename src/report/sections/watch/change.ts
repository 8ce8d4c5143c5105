import { baselineOf } from '../../../gate/compare/baseline.js'
import { compare } from '../../../gate/compare/compare.js'
import { countOf, type Finding } from '../../../model/finding.js'
import { hasErrors } from '../../../model/metric.js'
import { groupBy } from '../../../model/order.js'
import type { Reported } from '../../../model/report.js'
import { number, plural } from '../../../model/wording.js'
import { changeText } from '../../messages/phrases.js'

type Gain = Pick<Finding, 'what' | 'name' | 'file' | 'count'>

/** What a save did to one population. */
export interface Change {
  /** Findings that are gone. */
  gained: Gain[]
  /** Findings that are new. */
  lost: Finding[]
  /** "+14 methods, -2". Empty where nothing changed. */
  summary: string
}

export function changeBetween(before: Reported | undefined, now: Reported): Change {
  // Every definition of a file on which the tool threw is missed, which would bury the error.
  if (hasErrors(now)) return { gained: [], lost: [], summary: 'the tool failed' }
  if (!before) return { gained: [], lost: [], summary: '' }
  const { basis, drift } = compare(baselineOf(before, 'baseline'), now)
  const { gained = [], lost = [] } = drift ?? {}
  const gains = groupBy(gained, ({ what }) => what)
  const losses = groupBy(lost, ({ what }) => what)
  const sorts = [...new Set([...gains.keys(), ...losses.keys()])]
  const missesFirst = [...sorts.filter(missingKind), ...sorts.filter((what) => !missingKind(what))]
  const tallies = missesFirst.map((what) => tallyText(what, countOf(gains.get(what) ?? []), countOf(losses.get(what) ?? [])))
  return { gained, lost, summary: [...tallies, ...basis.changes.map(changeText)].join('; ') }
}

/** "method" for the sort "missing method". Sorts are part of a finding's key, so they do not change. */
export function missingKind(what: string): string | undefined {
  return what.startsWith('missing ') ? what.slice('missing '.length) : undefined
}

function tallyText(what: string, gone: number, arrived: number): string {
  const kind = missingKind(what)
  if (!kind) {
    const parts = [gone > 0 && `${number(gone)} fewer`, arrived > 0 && `${number(arrived)} more`]
    return `${what}: ${parts.filter(Boolean).join(', ')}`
  }
  if (gone === 0) return `-${plural(arrived, kind)}`
  return arrived > 0 ? `+${plural(gone, kind)}, -${number(arrived)}` : `+${plural(gone, kind)}`
}
