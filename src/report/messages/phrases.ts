import { countOf, type Finding } from '../../model/finding.js'
import type { Cause, Measurement } from '../../model/measurement.js'
import { isRatio, type Metric } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import type { Blame, Change } from '../../model/report.js'
import { number, plural, pluralOf } from '../../model/wording.js'
import { signed } from './figures.js'

type Located = Pick<Finding, 'source' | 'file' | 'name'> & Partial<Finding>

/** Where a finding is. The source is named only where the corpus has several. */
export function placeOf({ source, file, line }: Located, withSource: boolean): string {
  return `${withSource || !file ? `${source}${file && ':'}` : ''}${file}${line ? `:${line}` : ''}`
}

export function hasSeveralSources({ corpus }: Pick<Measurement, 'corpus'>): boolean {
  return corpus.sources.length > 1
}

/** A population as a table names it. */
export function populationLabel({ population, arm, rival }: Pick<Measurement, 'population' | 'arm' | 'rival'>): string {
  const role = rival ? 'rival' : arm
  return role ? `${population} (${role})` : population
}

/** What else there is to say of a finding: how often, what became of it, what the tool said. */
export function remarkOn({ count, outcome, detail }: Located): string {
  return [count && count > 1 && `${number(count)} times`, outcome !== 'missed' && outcome, detail].filter(Boolean).join(', ')
}

/** A remark, then the traits that it does not say already. */
export function withTraits(remark: string | undefined, tags: readonly string[] = []): string {
  // A prototype is one sort of `signature`, which by itself would tell a reader nothing.
  const traits = tags.flatMap((tag) => (tag !== 'signature' ? tag : tags.includes('prototype') ? [] : 'no body'))
  return [remark, ...traits.filter((trait) => !remark?.split(', ').includes(`a ${trait}`))].filter(Boolean).join(', ')
}

export function findingLine(finding: Located, withSource: boolean): string {
  const remark = remarkOn(finding)
  return [placeOf(finding, withSource), finding.name, remark && `(${remark})`].filter(Boolean).join('  ')
}

/** "16 methods lost, 14 of them with a multi-line signature", for findings of one sort. */
export function lossSummary(findings: readonly Finding[], isNew = true): string {
  const what = findings[0]?.what ?? ''
  const count = countOf(findings)
  const noun = /^missing (.+)/.exec(what)?.[1]
  const head = noun ? `${plural(count, noun)} ${isNew ? 'lost' : 'missing'}` : counted(count, isNew ? 'new' : '', what)
  const [tag, tagged = []] =
    [
      ...groupBy(
        findings.flatMap(({ tags = [] }) => tags),
        (each) => each,
      ),
    ].sort((a, b) => b[1].length - a[1].length)[0] ?? []
  return tag && count > 1 && tagged.length * 2 >= count
    ? `${head}, ${tagged.length === count ? 'all' : number(tagged.length)} of them ${withTag(tag)}`
    : head
}

/** "2 new invented methods". What is no plain noun keeps its words: `2 new findings "wrong end of method"`. */
export function counted(count: number, adjective: string, what: string): string {
  const isNoun = /^\S+ \S+$/.test(what)
  return `${plural(count, `${adjective} ${isNoun ? what : 'finding'}`.trim())}${isNoun ? '' : ` "${what}"`}`
}

function withTag(tag: string): string {
  if (tag === 'signature') return 'with no body'
  return / (signature|name)$/.test(tag) ? `with a ${tag}` : `with the trait "${tag}"`
}

export function causeText({ type, subject, limit = 0 }: Cause): string {
  if (type === 'cap')
    return `nothing after the ${ordinal(limit)} ${subject === 'file' ? 'definition in a file' : 'member of an owner'}`
  if (type === 'whole kind') return `lists no ${pluralOf(subject)}`
  if (type === 'cut off') return 'nothing after some point in a file (the tool loses its place, or stops)'
  if (type === 'short list') {
    const how = subject === 'shortened' ? 'the tool shortens the list on purpose' : 'the list stops early'
    return limit > 0 ? `${how}, after the ${ordinal(limit)} parameter` : how
  }
  if (type === 'near miss') return `near-miss name: ${subject}`
  if (subject === 'signature') return 'signature (declared with no body)'
  return subject === 'nested' ? 'nested (indented inside another definition)' : subject
}

function ordinal(value: number): string {
  const isTeen = Math.floor(value / 10) % 10 === 1
  const suffix = isTeen ? undefined : ['th', 'st', 'nd', 'rd'][value % 10]
  return `${value}${suffix ?? 'th'}`
}

export function changeText(change: Change): string {
  if (change.type === 'corpus') {
    if (!change.before) return `the source ${change.source} was added to the corpus`
    if (!change.after) return `the source ${change.source} was removed from the corpus`
    return `the source ${change.source} changed from ${change.before} to ${change.after}`
  }
  if (change.type === 'rules')
    return `the rule ${change.rule} changed from ${change.before ?? 'unset'} to ${change.after ?? 'unset'}`
  if (change.type === 'skip')
    return `the skip rule ${change.rule} now leaves out ${plural(change.after, 'definition')}, and not ${number(change.before)}`
  if (change.type === 'scoring') return "vitest-recall's scoring has changed"
  if (change.type === 'rejected') {
    const more = change.files.length > 3 ? `, and ${change.files.length - 3} more` : ''
    return `the reference no longer reads ${change.files.slice(0, 3).join(', ')}${more}`
  }
  const files = [
    change.newlyParsed > 0 && `${plural(change.newlyParsed, 'more file')} parsed`,
    change.newlyRejected > 0 && `${plural(change.newlyRejected, 'more file')} rejected`,
  ]
  const effect = files.filter(Boolean).join(', ') || 'the same files parsed'
  return change.before === change.after
    ? `the reference has ${effect}`
    : `the reference is ${change.after}, not ${change.before} (${effect})`
}

/** Nothing where the tool alone moved the number: that needs no saying. */
export function blameText(blame: Blame | undefined, metric: Metric): string | undefined {
  const shares = Object.entries(blame ?? {})
  if (shares.every(([cause]) => cause === 'tool')) return undefined
  const amount = (share: number) => (share === 0 ? 'nothing' : isRatio(metric) ? `${signed(share, 1)} points` : signed(share))
  const text = shares.map(([cause, share]) => `${amount(share)} from the ${cause}`).join(', ')
  return blame?.tool === undefined ? `${text}, with any change in the tool` : text
}

/** For a timing, its estimate, interval and noise floor. For a size, its growth and limit. */
export function changeFromPrevious(before: Metric, after: Metric): string | undefined {
  if (!('value' in before && 'value' in after)) return undefined
  const share = (value: number) => `${signed(value, 1)}%`
  const growth = (value: number) => share((100 * (value - before.value)) / before.value)
  if (after.limit !== undefined) return `${growth(after.value)} (limit ${growth(after.limit)})`
  if (!after.change) return undefined
  const { estimate, low, high, noise, pairs } = after.change
  return `${share(estimate)} (99%: ${share(low)} to ${share(high)}; noise floor ${noise.toFixed(1)}%; ${plural(pairs, 'pair')})`
}

/** A word for a command line that a person will paste into a shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_./@:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
