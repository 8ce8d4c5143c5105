import { hasOtherScoring } from '../../gate/floors/update.js'
import type { FloorsJudgement } from '../../gate/verdict/against-floors.js'
import { excusedChecks, failingChecks } from '../../gate/verdict/judge.js'
import { isRecallError } from '../../model/errors.js'
import { countOf } from '../../model/finding.js'
import { plural } from '../../model/wording.js'
import { upgradeNote, whyNotEnforced } from '../../report/messages/skip-notes.js'
import { recordCommand } from '../../system/packages/workspace.js'
import { isInside, shownPath } from '../../system/paths.js'
import type { SuiteRun } from './collect.js'
import type { RunFacts } from './completeness.js'
import { floorsJudgements, type JudgedSuite } from './judge.js'

/** What the phases of a run's end have to say. */
export interface Remarks {
  notes: string[]
  warnings: string[]
  /** Each fails the run. */
  failures: string[]
}

/** Runs a phase. A mistake that the user can mend fails the run, and the later phases go on. */
export async function attempt<Result>({ failures }: Remarks, phase: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await phase()
  } catch (error) {
    if (!isRecallError(error)) throw error
    failures.push(error.message)
    return undefined
  }
}

/** What is not held until it is recorded. Meanwhile it can get worse with every test green. */
export function remarkOnUnheld(suites: readonly JudgedSuite[], { notes, warnings }: Remarks): void {
  const judgements = suites
    .flatMap(floorsJudgements)
    // What fails has said what to do, and `-u` would not record it.
    .filter((judgement) => judgement.blocking.length === 0 && failingChecks(judgement).length === 0)
  const older = new Set(judgements.filter(hasOtherScoring).map(({ measurement }) => measurement.suite))
  if (older.size > 0) {
    const subject = older.size === 1 ? [...older].join() : plural(older.size, 'suite')
    notes.push(
      `An older vitest-recall recorded the floors of ${subject}. To hold the newer metrics too, run \`${recordCommand()}\`.`,
    )
  }
  for (const judgement of judgements) {
    const name = `${judgement.measurement.suite} > ${judgement.measurement.population}`
    warnings.push(...excusedChecks(judgement).map((id) => `${name} > ${id}: ${upgradeNote(judgement, id)}`))
    if (judgement.set && !judgement.isCovered)
      warnings.push(`${name} is held to the nearest floors: ${whyNotEnforced(judgement)}.`)
    else if (!hasOtherScoring(judgement))
      notes.push(...unheldTexts(judgement).map((text) => `${name} ${text}, run \`${recordCommand()}\`.`))
  }
}

export function corpusTestWarnings({ modules, settings }: RunFacts, runs: readonly SuiteRun[]): string[] {
  const folders = new Set(runs.flatMap(({ results }) => [...results.values()].flatMap(({ corpusFolders }) => corpusFolders)))
  return [...folders].flatMap((folder) => {
    const collected = modules.filter(
      ({ moduleId }) => isInside(folder, moduleId) && !runs.some(({ module }) => module.moduleId === moduleId),
    )
    const shown = shownPath(settings.root, folder)
    if (collected.length === 0 || shown === '.') return []
    return `Vitest ran ${collected.length} of the corpus's own test files, from ${shown}. Add ${JSON.stringify(`${shown}/**`)} to \`test.exclude\`.`
  })
}

function unheldTexts({ comparison }: FloorsJudgement): string[] {
  if (!comparison?.drift) return []
  const { gained, unheld, fromUpgrade } = comparison.drift
  const { newlyParsed } = comparison.basis
  const texts: string[] = []
  if (gained.length > 0) texts.push(`has mended ${plural(gained.length, 'finding')} that the ledger lists. To hold that gain`)
  if (unheld.length > 0) texts.push(`has ${plural(countOf(unheld), 'finding')} of metrics with no floor yet. To hold those`)
  if (fromUpgrade.length > 0)
    texts.push(
      `has ${plural(countOf(fromUpgrade), 'new finding')}, due to the reference's version: the tool's answers are the same. To record that`,
    )
  if (newlyParsed.size > 0)
    texts.push(`is not held in ${plural(newlyParsed.size, 'file')} that the reference did not read before. To hold it there`)
  return texts
}
