import type { LoadedSource } from '../../corpus/load.js'
import { countOf, type Finding, findingKey, toolError } from '../../model/finding.js'
import type { Score } from '../../model/measurement.js'
import { defects, ERRORS, type Metric, type Metrics, ratio } from '../../model/metric.js'
import { plural } from '../../model/wording.js'
import { type Difference, describeFact } from '../facts/compare.js'
import { type Edit, metricOf, TRAP_EDITS, UNSTABLE } from './contract.js'
import type { Job } from './copy.js'
import { type Case, type Step, titleOf } from './plan/step.js'
import type { Outcome, Replay } from './replay.js'

export type Replays = ReadonlyMap<LoadedSource, Replay>

const NO_FACTS = 'the tool lists no facts'

export function metricsOf(replays: Replays, edits: readonly Edit[]): Metrics {
  const all = [...replays.values()]
  const outcomes = all.flatMap((each) => each.outcomes)
  const converged = edits.map((edit): [string, Metric] => {
    const own = outcomes.filter(({ step }) => step.edit === edit)
    const verdicts = own.flatMap(verdictsOf)
    return [metricOf(edit), ratio(verdicts.filter(Boolean).length, verdicts.length, whyAbsent(edit, own, outcomes))]
  })
  const unstable = [...replays].flatMap(([{ name }, each]) => unstableFindings(name, each))
  const whyNotCompared = all.some(({ error }) => error) ? 'the tool failed' : NO_FACTS
  return {
    ...Object.fromEntries(converged),
    [UNSTABLE]: all.some((each) => each.unstable.length > 0) ? defects(countOf(unstable)) : { absent: whyNotCompared },
    [ERRORS]: defects([...all, ...outcomes].filter(({ error }) => error).length),
  }
}

/** For each case that counts, whether it converged. Where the tool failed, all count. */
function verdictsOf({ step, cases, differences }: Outcome): boolean[] {
  const diverged = new Set(differences.map((each) => caseOf(each, step)))
  return cases ? cases.map((each) => !diverged.has(each)) : step.cases.map(() => false)
}

function caseOf({ fact }: Difference, { cases }: Step): Case {
  return cases.find(({ folder }) => fact.from.file.startsWith(folder)) ?? cases[0]
}

function whyAbsent(edit: Edit, own: readonly Outcome[], all: readonly Outcome[]): string {
  if (all.length === 0) return NO_FACTS
  if (own.length === 0) return 'the corpus has nothing to make this edit on'
  if (TRAP_EDITS.some((each) => each === edit)) return 'no clean index has the call that the edit is about'
  return edit === 'same-mtime'
    ? 'the edit changes no clean index'
    : 'no clean index has a fact in the edited files: `include` only what the tool reads'
}

export function findingsOf(source: string, replay: Replay): Finding[] {
  const errors = [replay, ...replay.outcomes].flatMap(({ error }) => (error ? toolError(source, error) : []))
  const diverged = replay.outcomes.flatMap(({ step, differences }) =>
    differences.map((difference): Finding => {
      const { name, ...described } = describeDifference(difference)
      const { file, line } = difference.fact.from
      // In an edited file, the line is not the corpus's.
      const isInCorpus = line && !step.from.changes.has(file) && !step.to.changes.has(file)
      return {
        metric: metricOf(step.edit),
        source,
        ...described,
        name: `${name} after ${titleOf(step)}`,
        ...(isInCorpus && { line }),
      }
    }),
  )
  return [...errors, ...diverged, ...unstableFindings(source, replay)]
}

export function describeDifference({ fact, expected, actual }: Difference): ReturnType<typeof describeFact> & { count?: number } {
  const count = Math.abs(actual - expected)
  const sort = actual < expected ? 'missing' : expected === 0 ? 'stale' : 'duplicate'
  return { ...describeFact(fact, sort), ...(count > 1 && { count }) }
}

/** A fact that is unstable in several trees, perhaps on other lines, counts once. */
export function unstableFindings(source: string, { unstable }: Replay): Finding[] {
  const findings: Finding[] = []
  for (const inTree of unstable) {
    const known = new Set(findings.map(findingKey))
    for (const { fact } of inTree) {
      const finding = { metric: UNSTABLE, source, ...describeFact(fact, 'unstable') }
      if (!known.has(findingKey(finding))) findings.push(finding)
    }
  }
  return findings
}

export function notesOf(replays: Replays): NonNullable<Score['notes']> {
  const outcomes = [...replays.values()].flatMap((each) => each.outcomes)
  const uncounted = outcomes.filter(
    ({ step, cases, differences }) => cases && differences.some((each) => !cases.includes(caseOf(each, step))),
  )
  const empty = [...replays].filter(([, each]) => each.outcomes.length === 0 && each.unstable.length === 0)
  const texts = [
    ...empty.map(([{ name }]) => `The tool lists no facts for ${name}, so nothing there was edited.`),
    ...(uncounted.length > 0
      ? [
          `No figure shows ${plural(uncounted.length, 'step')} after which the index was wrong, since no clean index has what the edit is about. The ledger holds what differs.`,
        ]
      : []),
  ]
  return texts.map((text) => ({ text, warning: true }))
}

/** Medians. They take no floor. */
export function timesOf({ update, clean }: Job['times']): Metrics {
  const median = (times: number[]): Metric => {
    const middle = times.toSorted((a, b) => a - b)[times.length >> 1]
    return middle === undefined
      ? { absent: 'it never finished' }
      : { value: Number(middle.toPrecision(3)), unit: 'ms', better: 'lower' }
  }
  return { 'time.update': median(update), 'time.clean': median(clean) }
}
