import { type Finding, toolError } from '../../model/finding.js'
import { defects, ERRORS, type Metric, type Metrics, ratio } from '../../model/metric.js'
import { LISTS, type List } from '../facts/answer.js'
import { type Difference, describeFact, differences } from '../facts/compare.js'
import { factsIn, type Index } from '../facts/read.js'

export type Reply = { index: Index } | { error: string }

/** One source, as the first population and another have it. */
export interface Pair {
  source: string
  first: Reply
  other: Reply
}

const NOTHING: Index = { lists: [...LISTS], facts: new Map() }

/** For each list, the facts that both have ÷ those that either has. A throw agrees on nothing. */
export function metricsOf(pairs: readonly Pair[], firstName: string): Metrics {
  const share = (list: List): Metric => {
    const compared = pairs.filter((pair) => isCompared(pair, list))
    const sum = (count: (pair: Pair) => number) => compared.reduce((total, pair) => total + count(pair), 0)
    const inFirst = sum(({ first }) => factsIn(indexOf(first)).filter((fact) => fact.list === list).length)
    const apart = (isWanted: (each: Difference) => boolean) =>
      sum((pair) => disagreements(pair).filter((each) => each.fact.list === list && isWanted(each)).length)
    const [missing, extra] = [apart(({ actual }) => actual === 0), apart(({ expected }) => expected === 0)]
    const silent = pairs.some(({ first }) => indexOf(first).lists.includes(list)) ? 'this population' : firstName
    return ratio(inFirst - missing, inFirst + extra, compared.length > 0 ? 'neither has any' : `${silent} gives no such list`)
  }
  return {
    ...Object.fromEntries(LISTS.map((list) => [`agrees.${list}`, share(list)])),
    [ERRORS]: defects(pairs.flatMap((pair) => errorsOf(pair, firstName)).length),
  }
}

export function findingsOf(pair: Pair, firstName: string): Finding[] {
  const errors = errorsOf(pair, firstName)
  if (errors.length > 0) return errors
  return disagreements(pair).map(({ fact, actual }) => ({
    metric: `agrees.${fact.list}`,
    source: pair.source,
    ...describeFact(fact, actual === 0 ? 'missing' : 'extra'),
    ...(fact.from.line && { line: fact.from.line }),
  }))
}

/** As sets: one engine may list a call for each place that makes it, and another once. */
function disagreements(pair: Pair): Difference[] {
  return differences(indexOf(pair.first), indexOf(pair.other)).filter(
    ({ fact, expected, actual }) => (expected === 0 || actual === 0) && isCompared(pair, fact.list),
  )
}

function isCompared({ first, other }: Pair, list: List): boolean {
  return [first, other].every((reply) => indexOf(reply).lists.includes(list))
}

function indexOf(reply: Reply): Index {
  return 'index' in reply ? reply.index : NOTHING
}

function errorsOf({ source, first, other }: Pair, firstName: string): Finding[] {
  if ('error' in other) return [toolError(source, other.error)]
  return 'error' in first ? [toolError(source, `${firstName}, which it is compared with, failed: ${first.error}`)] : []
}
