import { inHeader } from '../../../identity/fit.js'
import { type Definition, lastSegment, type ReferenceDefinition } from '../../../model/definition.js'
import { type Finding, toolError } from '../../../model/finding.js'
import { oneCopyOf } from '../../../model/order.js'
import { pluralOf } from '../../../model/wording.js'
import { type MetricPlan, OTHER_KIND } from '../metric-ids.js'
import { isNested, type Scoring, SIDE_NOUNS } from '../rules.js'
import { countedListings, type Given, heldBeside, verdictOf } from './given.js'
import { type Charged, counts, type FileScore, type Judged, metricKeyOf } from './outcomes.js'

/** A finding before it is given its place. */
type Fault = Omit<Finding, 'source' | 'file' | 'name' | 'line'>

/** The items behind one file's share of the metrics. */
export function fileFindings(source: string, file: FileScore, plan: MetricPlan, given: Given): Finding[] {
  const { path, answer, unread } = file
  const { language, rules } = plan.scoring
  const findings: Finding[] = []
  // One literal, with a place for its text, takes a third of the memory of an object that is spread together.
  const add = (name: string, line: Definition['line'], { metric, what, detail, outcome, tags, cause, insteadOf }: Fault) =>
    findings.push({
      metric: oneCopyOf(metric),
      what: oneCopyOf(what),
      source,
      file: path,
      name,
      line: line || undefined,
      detail: detail || undefined,
      outcome,
      tags: tags?.length ? tags : undefined,
      cause,
      insteadOf,
      text: undefined,
    })
  if (answer === 'not held') add('', undefined, { metric: 'files', what: 'missing file', detail: unread })
  else if ('error' in answer) findings.push(toolError(source, answer.error, path))

  for (const each of [...file.judged, ...heldBeside(file, given)]) {
    if (!counts(each.outcome)) continue
    const unowned = given.owners && ownerFault(each, plan.scoring)
    if (unowned) add(nameOf(each, language.members), each.definition.line, unowned)
    if (each.outcome !== 'found') add(nameOf(each, language.members), each.definition.line, miss(each, plan))
  }
  for (const each of file.found) {
    if (!each.isRight.includes(false)) continue
    for (const measure of given.measures.keys()) {
      if (verdictOf(each, measure, given) !== false) continue
      const fault = { metric: measure.id, what: `${measure.fault} ${each.definition.kind}`, detail: measure.detail?.(each) }
      add(nameOf(each, language.members), each.definition.line, {
        ...fault,
        tags: measure.tags?.(each),
        insteadOf: missing(each),
      })
    }
  }

  const listedName = ({ listing, kind }: Charged) =>
    shownName({ ...listing, kind }, rules.match === 'owner' ? language.members : [])
  for (const each of countedListings(file, given)) {
    if (each.real) continue
    const detail = file.isForeign ? 'the source has no such file' : inventionDetail(each, language.members)
    const what = `invented ${each.kind === OTHER_KIND ? each.listing.kind : each.kind}`
    add(listedName(each), each.listing.line, { metric: `precision.${each.kind}`, what, detail })
  }
  for (const each of file.duplicates)
    add(listedName(each), each.listing.line, { metric: 'duplicates', what: `duplicate ${each.kind}` })
  return findings
}

function miss(judged: Judged, { scoring: { language }, perRepo }: MetricPlan): Fault {
  const { definition, outcome, cause, isKindUnlisted } = judged
  return {
    metric: `${outcome === 'file not held' && perRepo ? 'recall-all' : 'recall'}.${metricKeyOf(judged)}`,
    what: missing(judged),
    // A tool that comes to find a name has lost nothing, though it lacks the overloads.
    insteadOf: isFurther(judged) ? missing({ definition, sides: judged.sides.slice(0, -1) }) : undefined,
    outcome,
    detail: detailOf(judged, language.members),
    tags: isKindUnlisted ? undefined : syntaxOf(definition, language.members),
    cause,
  }
}

function isFurther(judged: Judged): boolean {
  return metricKeyOf(judged) === 'overload' || judged.sides.includes('namesake')
}

function missing({ definition, sides }: Pick<Judged, 'definition' | 'sides'>): string {
  const side = sides.at(-1)
  if (side === 'reassignment') return `missing repeated ${definition.kind}`
  if (side === 'nested' || side === 'namesake') return `missing nested ${definition.kind}`
  return `missing ${side && side !== definition.kind ? SIDE_NOUNS[side] : definition.kind}`
}

function ownerFault(judged: Judged, { language, rules }: Scoring): Fault | undefined {
  const { definition, outcome, underOwner, ownerGiven } = judged
  const { kind } = definition
  if (underOwner || !language.members.includes(kind) || metricKeyOf(judged) !== kind || outcome === 'file not held')
    return undefined
  const fault = { metric: `owner.${kind}`, what: `unowned ${kind}`, insteadOf: missing(judged) }
  // Missing ones too, as the metric divides by them.
  if (rules.match === 'name') return { ...fault, outcome: outcome === 'found' ? 'wrong owner' : outcome }
  return outcome === 'found' ? { ...fault, outcome: ownerGiven ? 'wrong owner' : 'no owner' } : undefined
}

/** A definition's name in findings. It has all its owners where another of the file would look the same. */
export function nameOf({ definition, fullName }: Pick<Judged, 'definition' | 'fullName'>, members: readonly string[]): string {
  return fullName?.normalize('NFC') ?? shownName(definition, members)
}

export function shownName({ name, kind, owner }: Definition, members: readonly string[]): string {
  const last = kind && members.includes(kind) ? lastSegment(owner) : ''
  return (last ? `${last}.${name}` : name).normalize('NFC')
}

/** The reference's tags, and those that follow from where a definition stands. */
export function syntaxOf(definition: ReferenceDefinition, members: readonly string[]): string[] {
  const tags = [...(definition.tags ?? [])]
  if (isNested(definition, members)) tags.push('nested')
  if (definition.conditional) tags.push('conditional')
  if (definition.local) tags.push('local')
  if (/\P{ASCII}/u.test(definition.name)) tags.push('non-ASCII name')
  return tags.length > 1 ? [...new Set(tags)].sort() : tags
}

/** What the tool said of a definition that it missed. */
export function detailOf(
  { definition, outcome, listedAs, isKindUnlisted }: Judged,
  members: readonly string[],
): string | undefined {
  if (!listedAs) return isKindUnlisted ? oneCopyOf(`the tool lists no ${pluralOf(definition.kind)}`) : undefined
  const { kind, name, owner, line } = listedAs
  const said = (shown: string) => ['listed as', kind, shown].filter(Boolean).join(' ')
  if (outcome === 'near-miss name') return said(spelledOut(shownName(listedAs, members), definition.name))
  if (outcome !== 'wrong owner') return said(shownName(listedAs, members))
  const listed = owner ? said(`${owner}.${name}`) : `${said(name)}${line ? ` at line ${line}` : ''}`
  // A member's name shows only its nearest owner, and another definition's none.
  const isShown = members.includes(definition.kind) && lastSegment(owner) !== lastSegment(definition.owner)
  return isShown || !definition.owner ? listed : `${listed}, is in ${definition.owner}`
}

/** Shows the characters that have no shape of their own, where the real name lacks them. */
function spelledOut(listed: string, real: string): string {
  const code = (character: string) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`
  return listed.replace(/[\p{C}\p{Default_Ignorable_Code_Point}]|(?! )\p{Z}/gu, (each) =>
    real.includes(each) ? each : code(each),
  )
}

/** How an invented listing differs from the definition that has its name. */
export function inventionDetail({ listing, kind, namesake }: Charged, members: readonly string[]): string | undefined {
  if (!namesake) return undefined
  // With the same kind and nearest owner, only the rest of its owners can tell it from the listing.
  const looksAlike = shownName(namesake, members) === shownName({ ...listing, kind }, members) && kind === namesake.kind
  const name = looksAlike && listing.owner && namesake.owner ? `${namesake.owner}.${namesake.name}` : shownName(namesake, members)
  const real = `${namesake.kind} ${name}`
  if (inHeader(listing.line ?? undefined, namesake)) return `that line has the ${real}`
  return namesake.line ? `the ${real} is at line ${namesake.line}` : `the file has the ${real}`
}
