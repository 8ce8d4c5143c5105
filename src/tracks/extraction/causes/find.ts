import type { LoadedSource } from '../../../corpus/load.js'
import type { Cause } from '../../../model/measurement.js'
import { groupBy } from '../../../model/order.js'
import { isMiss, type Ranked, rankTraits, type Trait as TraitOf } from '../../rank-traits.js'
import { linesOfFile } from '../../source-lines.js'
import type { Language } from '../rules.js'
import { counts, type FileScore, type Judged } from '../score/outcomes.js'
import type { AnsweredFile, AskAgain } from './answered.js'
import { isCapProven, isCapRepeated, provenCutOffs } from './evidence.js'
import { type Guess, guessTraits } from './guesses.js'
import { holdersBySubject, type KindGroup, kindsWithMisses } from './kinds.js'
import { suspectCap, suspectCutOffs } from './tails.js'
import { unlistedKinds } from './unlisted.js'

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
  const unlisted = unlistedKinds(sources.flatMap((each) => each.files))
  const kinds = kindsWithMisses(files, language).filter(({ kind }) => !unlisted.some(({ subject }) => subject === kind))
  // The tool is asked again while the text is read.
  const [ofPlace, sampled] = await Promise.all([traitsOfPlace(files, kinds, language, askAgain), guessTraits(sample)])
  let guesses = sampled
  if (sample !== files) {
    const inSample = groupBy(
      sample.flatMap(({ judged }) => judged),
      ({ definition }) => definition.kind,
    )
    const onSample = kinds.flatMap((group) => rankKind(group, inSample.get(group.kind) ?? [], ofPlace, sampled))
    const promising = sampled.filter((guess) => onSample.some(({ trait }) => trait === guess))
    guesses = promising.length > 0 ? guessTraits(files, promising) : []
  }
  const ranked = kinds.map((group) => rankKind(group, group.all, ofPlace, guesses))
  for (const ofKind of ranked) for (const [index, { misses }] of ofKind.entries()) for (const miss of misses) miss.cause = index
  return [...unlisted, ...ranked.flat().map(({ cause }) => cause)]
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

function rankKind({ kind, all, byTag }: KindGroup, definitions: Judged[], ofPlace: Trait[], guesses: Guess[]): Ranked<Judged>[] {
  const nearMisses = holdersBySubject(
    all.filter(({ outcome }) => outcome === 'near-miss name'),
    ({ because }) => (because ? [because] : []),
  )
  return rankTraits(`recall.${kind}`, definitions, [
    ...ofPlace,
    ...Array.from(nearMisses, ([subject, holders]): Trait => ({ type: 'near miss', subject, holders })),
    ...Array.from(byTag, ([subject, holders]): Trait => ({ type: 'syntax', subject, holders })),
    // Where the reference has a tag of the same name, its word stands.
    ...guesses.filter((guess) => guess.kind === kind && !byTag.has(guess.subject)),
  ])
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
  kinds: readonly KindGroup[],
  { members }: Language,
  askAgain: AskAgain | undefined,
): Promise<Trait[]> {
  const traits: Trait[] = []
  let open = files
  for (const subject of ['file', 'owner'] as const) {
    const cap = suspectCap(open, subject, members)
    if (!cap) continue
    const isCapped = askAgain ? await isCapProven(cap, askAgain) : isCapRepeated(cap, files)
    if (!isCapped) continue
    traits.push({ type: 'cap', subject, limit: cap.limit, holders: cap.beyond })
    // A file that is full cuts its last owner short too, and that is no second cap.
    open = files.filter(({ answer }) => answer.length < cap.limit)
  }
  if (!askAgain) return traits
  const capped = new Set(traits.flatMap(({ holders }) => holders))
  const cutOffs = await provenCutOffs(suspectCutOffs(files, kinds, capped, members), askAgain)
  return [...traits, { type: 'cut off', subject: 'file', holders: cutOffs.flatMap(({ misses }) => misses) }]
}
