import { type Definition, lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { type Finding, toolError } from '../../model/finding.js'
import { isAscii, isNested, type Scoring } from './rules.js'
import { counts, type FileScore, type Judged } from './score-file.js'

/** The items behind one file's share of the metrics. */
export function fileFindings(
  source: string,
  { path, answer, judged, listed }: FileScore,
  scoring: Scoring,
  hasOwners: boolean,
): Finding[] {
  const { members } = scoring.language
  const place = { source, file: path }
  const findings: Finding[] = []
  if (answer === 'not held') findings.push({ metric: 'files', what: 'missing file', ...place, name: '' })
  else if ('error' in answer) findings.push(toolError(source, answer.error, path))
  for (const each of judged) {
    const { definition, outcome, underOwner } = each
    if (!counts(outcome) || underOwner) continue
    const { kind, line } = definition
    const about = { ...place, name: shownName(definition, members), ...(line && { line }) }
    // Missing ones too: finding a member under a wrong owner at last is then no new finding.
    if (scoring.rules.match === 'name' && hasOwners && members.includes(kind)) {
      findings.push({
        metric: `owner.${kind}`,
        what: `unowned ${kind}`,
        ...about,
        outcome: outcome === 'found' ? 'wrong owner' : outcome,
      })
    }
    if (outcome === 'found') continue
    const metric = `${outcome === 'file not held' ? 'recall-all' : 'recall'}.${kind}`
    const tags = syntaxOf(definition, members)
    findings.push({
      metric,
      what: `missing ${kind}`,
      ...about,
      outcome,
      ...detailOf(each, members),
      ...(tags.length > 0 && { tags }),
    })
  }
  for (const { definition, real } of listed) {
    if (real) continue
    const { kind, line } = definition
    const name = shownName(definition, scoring.rules.match === 'owner' ? members : [])
    findings.push({ metric: `precision.${kind}`, what: `invented ${kind}`, ...place, name, ...(line && { line }) })
  }
  return findings
}

export function shownName({ name, kind, owner }: Definition, members: readonly string[]): string {
  const last = members.includes(kind) ? lastSegment(owner) : ''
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

export function detailOf({ listedAs }: Judged, members: readonly string[]): { detail?: string } {
  return listedAs ? { detail: `listed as ${listedAs.kind} ${shownName(listedAs, members)}` } : {}
}
