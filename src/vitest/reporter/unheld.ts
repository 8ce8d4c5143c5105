import { recordCommand } from '../../system/packages/workspace.js'
import { floorsJudgements, type JudgedSuite } from './judge.js'

/** The ids of the suites that were measured and have no floors file. */
export function suitesWithNoFloors(suites: readonly JudgedSuite[]): string[] {
  return suites
    .filter((suite) => floorsJudgements(suite).some(({ stored }) => stored.text === undefined))
    .map(({ identity }) => identity.suite)
}

/** Why a first run has so many skipped tests, and how to start. */
export function unheldLine(unheld: readonly string[], suites: readonly JudgedSuite[]): string[] {
  if (unheld.length === 0) return []
  const isAll = unheld.length === suites.filter(({ judgements }) => judgements.length > 0).length
  const where = isAll ? '' : ` in ${unheld.join(', ')}`
  return [`Nothing is held yet${where}: there are no floors. Record them: ${recordCommand()}`]
}
