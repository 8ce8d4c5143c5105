import type { Recording } from '../../gate/floors/recording.js'
import type { Hindrance } from '../../gate/floors/update.js'
import type { Successors } from '../../gate/verdict/successors.js'
import type { Entry } from '../../model/floors.js'
import { excessOf } from '../../model/known.js'
import type { Measurement } from '../../model/measurement.js'
import type { Ledger, Stored } from '../../model/stored.js'
import { number, plural } from '../../model/wording.js'
import { ourCommand } from '../../system/packages/workspace.js'

export function acceptCommand(suite: string): string {
  return `${ourCommand()} accept ${suite}`
}

/** For floors that older scoring recorded, with no hash to say whose a difference is. */
export function upgradeStep(): string {
  return `An older vitest-recall recorded these floors, so the upgrade may be the cause. On a commit where the tool is unchanged, run: ${ourCommand()} accept --reason "upgrade"`
}

export function boundText(entry: Entry | undefined): string {
  if (!entry) return 'none'
  return entry.floor === undefined ? `at most ${entry.ceiling}` : `${entry.floor}%`
}

/** What `-u` or `accept` wrote. `before` has each population under its present name. */
export function recordingLines(before: Stored, { set, edits, ledger, isNewSet }: Recording, successors: Successors): string[] {
  const recorded = edits.filter((edit) => !edit.before).length
  const changed = edits.filter((edit) => edit.before)
  const [added, removed] = [linesOnlyIn(ledger, before.ledger), linesOnlyIn(before.ledger, ledger)]
  const parts = [
    ...[...successors].map(([old, name]) => `${name} takes over from ${old}`),
    isNewSet && `${recorded > 0 ? plural(recorded, 'new floor') : 'floors'} for ${set.reference} ${set.versions}`,
    !isNewSet && recorded > 0 && plural(recorded, 'new floor'),
    changed.length > 0 && `${plural(changed.length, 'floor')} changed`,
    added > 0 && `${plural(added, 'ledger line')} added`,
    removed > 0 && `${plural(removed, 'ledger line')} removed`,
  ]
  return [
    `Wrote ${before.file}: ${parts.filter(Boolean).join(', ') || 'no floor changed, only the record of what was measured'}.`,
    ...changed.map((edit) => `  ${edit.population} > ${edit.metric}: ${boundText(edit.before)} → ${boundText(edit.after)}`),
  ]
}

export function hindranceText(file: string, { suite, rejected = [], corpus }: Measurement, hindrance: Hindrance): string {
  const accept = acceptCommand(suite)
  const crashed = rejected.filter(({ reason }) => reason === 'parser crashed').map((each) => each.file)
  const crashedOn = crashed.length > 1 ? `${crashed[0]} and ${number(crashed.length - 1)} more` : crashed[0]
  const files = corpus.sources.reduce((sum, source) => sum + source.files, 0)
  const newBasis = 'the reference or our scoring has changed since it was recorded'
  const reasons: Record<Hindrance, string> = {
    'tool errors': 'the tool had errors',
    'changed basis': `the corpus or the rules have changed. If that is intended, run: ${accept}`,
    'unknown metric': 'it has a floor that fits no metric',
    'replaced population': `a population has gone and another is new. To carry the floors over, run: ${accept}`,
    'parser crashed': `the reference crashed on ${crashedOn}, and no floor would cover such a file. Run it again; if the crash stays, \`exclude\` the file, or run: ${accept}`,
    'too many rejected': `the reference rejects ${number(rejected.length)} of ${plural(files, 'file')}, so the floors would cover only the rest. Mend the reference's options or the corpus, or run: ${accept}`,
    'failing on a new basis': `${newBasis}, and a test fails. Mend that first`,
    'below a floor on a new basis': `${newBasis}, which takes a metric past its floor. Run: ${accept} --reason "…"`,
    'unmeasured on a new basis': 'the reference reads other files than it did, so every population with floors must be measured',
  }
  return `Did not update ${file}: ${reasons[hindrance]}.`
}

function linesOnlyIn(ledger: Ledger, other: Ledger): number {
  let count = 0
  for (const [section, known] of ledger) for (const [, , isNew] of excessOf(known, other.get(section))) if (isNew) count += 1
  return count
}
