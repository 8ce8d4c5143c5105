import type { Draft } from '../../floors/draft.js'
import type { Ledger } from '../../floors/ledger.js'
import type { Hindrance } from '../../floors/raise.js'
import type { Entry } from '../../model/floors.js'
import { plural } from './figures.js'

export function boundText(entry: Entry | undefined): string {
  if (!entry) return 'none'
  return entry.floor === undefined ? `at most ${entry.ceiling}` : `${entry.floor}%`
}

/** What `-u` or `accept` wrote. */
export function draftLines(file: string, { set, edits, ledger, isNewSet }: Draft, ledgerBefore: Ledger): string[] {
  const recorded = edits.filter(({ before }) => !before).length
  const changed = edits.filter(({ before }) => before)
  const lines = (from: Ledger, other: Ledger) =>
    [...from].reduce((sum, [section, known]) => sum + [...known.keys()].filter((key) => !other.get(section)?.has(key)).length, 0)
  const [added, removed] = [lines(ledger, ledgerBefore), lines(ledgerBefore, ledger)]
  const parts = [
    isNewSet && `a set for ${set.reference} ${set.versions}`,
    recorded > 0 && plural(recorded, 'new floor'),
    changed.length > 0 && `${plural(changed.length, 'floor')} changed`,
    added > 0 && `${plural(added, 'ledger line')} added`,
    removed > 0 && `${plural(removed, 'ledger line')} removed`,
  ]
  return [
    `Wrote ${file}: ${parts.filter(Boolean).join(', ') || 'new counts'}.`,
    ...changed.map(
      ({ population, metric, before, after }) => `  ${population} > ${metric}: ${boundText(before)} → ${boundText(after)}`,
    ),
  ]
}

export function hindranceText(file: string, suite: string, hindrance: Hindrance): string {
  const reasons: Record<Hindrance, string> = {
    'changed basis': `what is measured has changed, which only \`npx vitest-recall accept ${suite}\` takes`,
    'unknown metric': 'it has a floor that fits no metric',
    'failing on a new version': 'a set for another version is recorded only from a run that passes',
    'unmeasured on a new version': 'this version reads other files, so its set needs every floored population to be measured',
    'tool errors': 'the tool had errors',
  }
  return `Left ${file} alone: ${reasons[hindrance]}.`
}
