import type { LoadedSource } from '../../../corpus/load.js'
import type { Cause } from '../../../model/measurement.js'
import { compareText, groupBy } from '../../../model/order.js'
import { isMiss, type Ranked, rankTraits, type Trait as TraitOf } from '../../rank-traits.js'
import { linesOfFile } from '../../source-lines.js'
import { syntaxOf } from '../findings.js'
import { counts, type FileScore, type Judged } from '../outcomes.js'
import type { Scoring } from '../rules.js'
import type { AnsweredFile, AskAgain } from './answered.js'
import { isCapProven, provenCutOffs } from './evidence.js'
import { type Guess, guessTraits } from './guesses.js'
import { suspectCap, suspectCutOffs } from './tails.js'

type Language = Scoring['language']
type Trait = TraitOf<Judged>

// Reading every header of a large corpus would cost more than scoring it, so a sample says whether that is worth it.
const DEFINITIONS_IN_A_SAMPLE = 1500

/**
 * What the misses of each kind share, against how the other definitions did. It also sets `cause` on each miss that
 * one accounts for. A cap or a lost place is claimed only on evidence; all else is correlation.
 */
export async function findCauses(
  sources: readonly { source: LoadedSource; files: FileScore[] }[],
  language: Language,
  askAgain: AskAgain | undefined,
): Promise<Cause[]> {
  const files = sources.flatMap(({ source, files }) => files.flatMap((file) => answered(source, file) ?? []))
  const withMisses = files.filter(({ judged }) => judged.some(isMiss))
  if (withMisses.length === 0) return []
  const sample = sampleOf(files, withMisses)
  // The tool is asked again while the text is read.
  const [ofPlace, tagged, sampled] = await Promise.all([
    traitsOfPlace(files, language, askAgain),
    taggedTraits(files, language),
    guessTraits(sample),
  ])
  const known = [...ofPlace, ...tagged]
  // Where the reference has a tag of the same name, its word stands.
  const withKnown = (guesses: Guess[]) => [
    ...known,
    ...guesses.filter(({ subject }) => !known.some((each) => each.subject === subject)),
  ]
  let ranked = rankAll(sample, language, withKnown(sampled))
  if (sample !== files) {
    const chosen = new Set(ranked.flat().map(({ trait }) => trait))
    const promising = sampled.filter((guess) => chosen.has(guess))
    ranked = rankAll(files, language, withKnown(promising.length > 0 ? guessTraits(files, promising) : []))
  }
  for (const ofKind of ranked) for (const [index, { misses }] of ofKind.entries()) for (const miss of misses) miss.cause = index
  return ranked.flat().map(({ cause }) => cause)
}

function answered(source: LoadedSource, { path, answer, judged }: FileScore): AnsweredFile | undefined {
  if (!Array.isArray(answer)) return undefined
  return {
    path,
    answer,
    judged: judged.filter(({ outcome }) => counts(outcome)),
    definitions: () => judged.map(({ definition }) => definition),
    lines: () => linesOfFile(source, path),
  }
}

function rankAll(files: readonly AnsweredFile[], { kinds }: Language, traits: readonly Trait[]): Ranked<Judged>[][] {
  const byKind = groupBy(
    files.flatMap(({ judged }) => judged),
    ({ definition }) => definition.kind,
  )
  return kinds.map((kind) => {
    const definitions = byKind.get(kind) ?? []
    return definitions.some(isMiss) ? rankTraits(`recall.${kind}`, definitions, traits) : []
  })
}

/** All the files if they are few, or else some of those with misses, evenly spread. */
function sampleOf(files: AnsweredFile[], withMisses: AnsweredFile[]): AnsweredFile[] {
  const size = (some: AnsweredFile[]) => some.reduce((sum, { judged }) => sum + judged.length, 0)
  if (size(files) <= DEFINITIONS_IN_A_SAMPLE) return files
  const step = Math.ceil(size(withMisses) / DEFINITIONS_IN_A_SAMPLE)
  return withMisses.filter((_, index) => index % step === 0)
}

/** Caps and lost places: misses that come from where a definition stands, not from how it is written. */
async function traitsOfPlace(
  files: readonly AnsweredFile[],
  { members }: Language,
  askAgain: AskAgain | undefined,
): Promise<Trait[]> {
  const traits: Trait[] = []
  let open = files
  for (const subject of ['file', 'owner'] as const) {
    const cap = suspectCap(open, subject, members)
    if (!cap || !(await isCapProven(cap, askAgain))) continue
    traits.push({ type: 'cap', subject, limit: cap.limit, holders: cap.beyond })
    // A file that is full cuts its last owner short too, and that is no second cap.
    open = files.filter(({ answer }) => answer.length < cap.limit)
  }
  if (!askAgain) return traits
  const capped = new Set(traits.flatMap(({ holders }) => holders))
  const cutOffs = await provenCutOffs(suspectCutOffs(files, capped, members), askAgain)
  return [...traits, { type: 'cut off', subject: 'file', holders: cutOffs.flatMap(({ misses }) => misses) }]
}

/** The reference's tags, and how near misses changed their names. */
function taggedTraits(files: readonly AnsweredFile[], { members }: Language): Trait[] {
  const all = files.flatMap(({ judged }) => judged)
  const nearMisses = holdersBySubject(all, ({ outcome, because }) => (outcome === 'near-miss name' && because ? [because] : []))
  const tags = holdersBySubject(all, ({ definition }) => syntaxOf(definition, members))
  return [
    ...nearMisses.map(([subject, holders]): Trait => ({ type: 'near miss', subject, holders })),
    ...tags.map(([subject, holders]): Trait => ({ type: 'syntax', subject, holders })),
  ]
}

function holdersBySubject(all: Iterable<Judged>, subjectsOf: (judged: Judged) => string[]): [string, Judged[]][] {
  const holders = new Map<string, Judged[]>()
  for (const each of all) {
    for (const subject of subjectsOf(each)) {
      if (!holders.has(subject)) holders.set(subject, [])
      holders.get(subject)?.push(each)
    }
  }
  return [...holders].sort(([a], [b]) => compareText(a, b))
}
