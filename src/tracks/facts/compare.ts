import type { Finding } from '../../model/finding.js'
import { sortedBy } from '../../model/order.js'
import type { FactEnd, List } from './answer.js'
import type { Fact, Index } from './read.js'

/** A fact that two indexes list a different number of times. */
export interface Difference {
  key: string
  fact: Fact
  expected: number
  actual: number
}

const NOUNS: Record<List, string> = { definitions: 'definition', calls: 'call', imports: 'import', inherits: 'base' }

/** In the same order however a tool lists its facts. */
export function differences(expected: Index, actual: Index): Difference[] {
  const found: Difference[] = []
  for (const [key, { fact, times }] of expected.facts) {
    const listed = actual.facts.get(key)?.times ?? 0
    if (listed !== times) found.push({ key, fact, expected: times, actual: listed })
  }
  for (const [key, { fact, times }] of actual.facts) {
    if (!expected.facts.has(key)) found.push({ key, fact, expected: 0, actual: times })
  }
  return sortedBy(found, ({ key }) => key)
}

/** A fact as a finding of the sort "stale call", where `adjective` is "stale". Its name has no line, since it is in the key. */
export function describeFact({ list, from, to }: Fact, adjective: string): Pick<Finding, 'what' | 'file' | 'name' | 'detail'> {
  const target = to && (to.name && to.file !== from.file ? `${labelOf(to)} in ${to.file}` : labelOf(to))
  const [start, end] = [particulars(from), to && particulars(to)]
  const detail = to ? [start && `from ${start}`, end && `to ${end}`].filter(Boolean).join(' ') : start
  return {
    what: `${adjective} ${NOUNS[list]}`,
    file: from.file,
    name: target ? `${labelOf(from)} -> ${target}` : labelOf(from),
    ...(detail && { detail }),
  }
}

function labelOf({ file, name, owner }: FactEnd): string {
  return name ? [owner, name].filter(Boolean).join('.') : file
}

function particulars({ kind, line, endLine, parameters, visibility }: FactEnd): string {
  const lines = endLine && endLine !== line ? `lines ${line ?? ''}-${endLine}` : line && `line ${line}`
  const names =
    typeof parameters === 'string' ? [parameters] : parameters?.map((each) => (typeof each === 'string' ? each : each.name))
  const sort = [visibility, kind, names && `(${names.join(', ')})`].filter(Boolean).join(' ')
  return [sort, lines].filter(Boolean).join(' at ')
}
