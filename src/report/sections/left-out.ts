import { groupBy } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { number, plural } from '../../model/wording.js'
import { hasSeveralSources, placeOf } from '../messages/phrases.js'
import { type Block, list, type View } from '../render/blocks.js'

/** The files that a suite's figures do not cover. */
export function leftOut(measurement: Reported, view: View): Block[] {
  return [...rejections(measurement, view), ...unselected(measurement, view)]
}

export function skips({ skipped = {} }: Reported): Block[] {
  const rules = Object.entries(skipped).map(([rule, { count, kinds }]) => {
    const byKind = Object.entries(kinds).map(([kind, each]) => plural(each, kind))
    return `${rule} (${byKind.join(', ') || number(count)})`
  })
  return rules.length > 0 ? [{ type: 'text', text: `Left out by \`skip\`: ${rules.join(', ')}.`, tone: 'quiet' }] : []
}

function rejections(measurement: Reported, view: View): Block[] {
  return [...groupBy(measurement.rejected ?? [], ({ reason }) => reason)].map(([reason, files]) => {
    const items = files.map((each) => ({
      place: placeOf({ ...each, name: '' }, hasSeveralSources(measurement)),
      name: '',
      remark: each.message ?? '',
    }))
    const title = `Rejected by the reference, ${reason}: ${plural(files.length, 'file')}`
    return list(title, items, view.listed, { tone: 'warning', folded: true })
  })
}

function unselected(measurement: Reported, view: View): Block[] {
  const { sources } = measurement.corpus
  const blocks = sources.flatMap(({ warnings = [] }) => warnings.map((text): Block => ({ type: 'text', text, tone: 'warning' })))
  const items = sources.flatMap(({ name, notRead = [] }) =>
    notRead.map((file) => ({
      place: placeOf({ source: name, file, name: '' }, hasSeveralSources(measurement)),
      name: '',
      remark: '',
    })),
  )
  if (items.length === 0) return blocks
  const title = `Named by \`include\`, but not among the reference's \`files\`, so not measured: ${plural(items.length, 'file')}`
  return [...blocks, list(title, items, view.listed, { tone: 'warning', folded: true })]
}
