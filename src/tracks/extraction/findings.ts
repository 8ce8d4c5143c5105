import { type Definition, lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { type Finding, toolError } from '../../model/finding.js'
import type { MetricPlan } from './metric-ids.js'
import type { Given } from './metrics.js'
import { type Charged, counts, type FileScore, type Judged } from './outcomes.js'
import { isAscii, isNested, type Scoring } from './rules.js'

/** A finding before it is given its place. */
type Fault = Omit<Finding, 'source' | 'file' | 'name' | 'line'>

/** For what revision 1 of our scoring did not look at. */
const NEW = { since: 2 }

/** The items behind one file's share of the metrics. */
export function fileFindings(source: string, file: FileScore, plan: MetricPlan, given: Given): Finding[] {
  const { path, answer, unread } = file
  const { language, rules } = plan.scoring
  const findings: Finding[] = []
  const add = (name: string, line: Definition['line'], { metric, what, ...rest }: Fault) =>
    findings.push({ metric, what, source, file: path, name, ...(line && { line }), ...rest })
  if (answer === 'not held')
    add('', undefined, { metric: 'files', what: 'missing file', ...(unread && { detail: unread, ...NEW }) })
  else if ('error' in answer) findings.push(toolError(source, answer.error, path))

  for (const each of file.judged) {
    if (!counts(each.outcome)) continue
    const { definition } = each
    for (const fault of faultsOf(each, plan, given)) {
      add(shownName(definition, language.members), definition.line, { ...(definition.since && NEW), ...fault })
    }
  }

  const nameOf = ({ listing, kind }: Charged) => shownName({ ...listing, kind }, rules.match === 'owner' ? language.members : [])
  for (const each of file.listed) {
    const { listing, kind, real, since, standsAt } = each
    if (real) continue
    const detail = standsAt && `that line has the ${standsAt.kind} ${shownName(standsAt, language.members)}`
    const fault = { metric: `precision.${kind}`, what: `invented ${kind}`, ...(detail && { detail }), ...(since && { since }) }
    add(nameOf(each), listing.line, fault)
  }
  for (const each of file.duplicates) {
    add(nameOf(each), each.listing.line, { metric: 'duplicates', what: `duplicate ${each.kind}`, ...NEW })
  }
  return findings
}

function faultsOf(judged: Judged, { scoring, perRepo }: MetricPlan, given: Given): Fault[] {
  const { definition, outcome } = judged
  const { kind } = definition
  const faults = given.owners ? ownerFaults(judged, scoring) : []
  if (outcome !== 'found') {
    const tags = syntaxOf(definition, scoring.language.members)
    const detail = detailOf(judged, scoring.language.members)
    const metric = `${outcome === 'file not held' && perRepo ? 'recall-all' : 'recall'}.${kind}`
    faults.push({
      metric,
      what: `missing ${kind}`,
      outcome,
      ...(detail && { detail }),
      ...(tags.length > 0 && { tags }),
      ...(judged.cause !== undefined && { cause: judged.cause }),
    })
    return faults
  }
  if (given.lines && judged.rightLine === false) {
    faults.push({ metric: 'lines', what: `misplaced ${kind}`, detail: listedLines(judged), ...betterThanMissing(kind) })
  }
  if (given.endLines && judged.rightEnd === false) {
    faults.push({ metric: 'spans', what: `wrong end of ${kind}`, detail: listedLines(judged, true), ...betterThanMissing(kind) })
  }
  return faults
}

function ownerFaults(judged: Judged, { language, rules }: Scoring): Fault[] {
  const { definition, outcome, underOwner, ownerGiven, foundBy } = judged
  const { kind } = definition
  if (underOwner || !language.members.includes(kind)) return []
  const fault = { metric: `owner.${kind}`, what: `unowned ${kind}`, ...(foundBy?.since && NEW) }
  // Missing ones too: finding a member under a wrong owner at last is then no new finding.
  if (rules.match === 'name') return [{ ...fault, outcome: outcome === 'found' ? 'wrong owner' : outcome }]
  if (outcome !== 'found') return []
  return [{ ...fault, outcome: ownerGiven ? 'wrong owner' : 'no owner', ...betterThanMissing(kind) }]
}

function betterThanMissing(kind: string): Pick<Finding, 'insteadOf' | 'since'> {
  return { insteadOf: `missing ${kind}`, ...NEW }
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
  if (!isAscii(definition.name)) tags.push('non-ASCII name')
  return tags.length > 1 ? [...new Set(tags)].sort() : tags
}

/** What the tool said of a definition that it missed. A prototype is called one, as it has no body to look for. */
export function detailOf({ definition, outcome, listedAs }: Judged, members: readonly string[]): string | undefined {
  const parts = definition.tags?.includes('prototype') ? ['a prototype'] : []
  if (listedAs) {
    // A wrong owner is shown whatever the tool calls the kind.
    const named = outcome === 'wrong owner' ? { ...listedAs, kind: definition.kind } : listedAs
    parts.push(['listed as', listedAs.kind, shownName(named, members)].filter(Boolean).join(' '))
  }
  return parts.join(', ') || undefined
}

/** "listed at 12-20, is at 10-18". */
export function listedLines({ definition, foundBy, pairedWith = definition }: Judged, aboutEnd = false): string {
  const range = (first: Definition['line'], last: Definition['line']) =>
    last && last !== first ? `${first}-${last}` : `${first}`
  const { headerLine, line, endLine } = pairedWith
  const real = `is at ${range(headerLine ?? line, endLine)}`
  if (foundBy?.line && !foundBy.endLine && aboutEnd) return `listed at ${foundBy.line} with no last line, ${real}`
  if (foundBy?.line) return `listed at ${range(foundBy.line, foundBy.endLine)}, ${real}`
  return foundBy?.endLine ? `listed as ending at ${foundBy.endLine}, ${real}` : `listed with no line, ${real}`
}
