import { readFileSync } from 'node:fs'
import { RecallError } from '../../../model/errors.js'
import type { ShrinkTarget, Shrunk } from '../../../model/explanation.js'
import { ourCommand } from '../../../system/packages/workspace.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import { writeDerived } from '../derived.js'
import { selectFiles } from '../explain/explain.js'
import { shownName, syntaxOf } from '../score/findings.js'
import type { Judged } from '../score/outcomes.js'
import type { ScoredSource, Trial } from '../trial.js'

type Cut = [start: number, end: number]

const MISSES = ['missed', 'wrong owner', 'wrong kind', 'near-miss name']
const CANDIDATES_AT_ONCE = 48

/** Cuts a file down while the reference still sees one definition and the tool still misses it in the same way. */
export async function shrink(trial: Trial, target: ShrinkTarget): Promise<Shrunk> {
  const { members } = trial.setup.scoring.language
  const { source, file, miss } = chooseMiss(await trial.corpus(), target, members)
  const signature = ({ definition, outcome }: Judged) =>
    JSON.stringify([definition.kind, shownName(definition, members), outcome])
  const absolutePath = source.source.files.find(({ path }) => path === file.path)?.absolutePath ?? ''
  // One character for each byte, so that the fixture keeps the file's encoding and line endings.
  const original = readFileSync(absolutePath, 'latin1').split(/(?<=\n)/)

  const stillMissed = async (candidates: string[][]): Promise<(Judged | undefined)[]> => {
    const folder = temporaryFolder()
    try {
      const paths = candidates.map((_, index) => (candidates.length > 1 ? `${index}/${file.path}` : file.path))
      const files = candidates.map((lines, index) =>
        writeDerived(folder.path, paths[index] ?? '', Buffer.from(lines.join(''), 'latin1')),
      )
      const scored = new Map(
        (await trial.other({ ...source.source, root: folder.path, files })).files.map((each) => [each.path, each]),
      )
      return paths.map((path) => scored.get(path)?.judged.find((each) => signature(each) === signature(miss)))
    } finally {
      folder.remove()
    }
  }

  const name = shownName(miss.definition, members)
  if (!(await stillMissed([original, original]))[0]) {
    throw new RecallError(
      `${name} is not missed when ${file.path} stands alone, so the miss depends on other files or on its path. Shrink another.`,
    )
  }
  const lines = await minimise(original, async (candidates) => (await stillMissed(candidates)).map(Boolean), trial)
  const [kept = miss] = await stillMissed([lines, lines])
  return {
    file: file.path,
    name,
    kind: miss.definition.kind,
    outcome: miss.outcome,
    tags: syntaxOf(kept.definition, members),
    linesBefore: original.length,
    base64: Buffer.from(lines.join(''), 'latin1').toString('base64'),
  }
}

function chooseMiss(sources: ScoredSource[], { file, name }: ShrinkTarget, members: readonly string[]) {
  const isWanted = ({ definition, outcome }: Judged) =>
    MISSES.includes(outcome) &&
    (name === undefined || [definition.name, shownName(definition, members), String(definition.line)].includes(name))
  for (const each of selectFiles(sources, file)) {
    const miss = each.file.judged.find(isWanted)
    if (miss) return { ...each, miss }
  }
  throw new RecallError(
    `The tool misses ${name ? `no definition ${name}` : 'nothing'} in ${file ?? 'the corpus'}. See its misses with: ${ourCommand()} explain`,
  )
}

// Tries many cuts in one batch, since starting the reference costs far more than parsing a file.
async function minimise(
  original: string[],
  test: (candidates: string[][]) => Promise<boolean[]>,
  { context }: Trial,
): Promise<string[]> {
  let lines = original
  for (let progress = true; progress; ) {
    progress = false
    const cuts = candidateCuts(lines)
    for (let from = 0; from < cuts.length && !progress; from += CANDIDATES_AT_ONCE) {
      context.progress(`shrinking: ${lines.length} lines left`)
      const tried = cuts.slice(from, from + CANDIDATES_AT_ONCE)
      const passed = await test(tried.map((cut) => without(lines, [cut])))
      const good = tried.filter((_, index) => passed[index])
      if (good.length === 0) continue
      // Cuts that work alone often work together. Keep the longest run of them that does.
      const together = good.map((_, index) => without(lines, good.slice(0, index + 1)))
      lines = together[Math.max(0, (await test(together)).lastIndexOf(true))] ?? lines
      progress = true
    }
  }
  return lines
}

/** Indented blocks, with and without a closing line, and ever finer even slices. Largest first. */
function candidateCuts(lines: string[]): Cut[] {
  const indents = lines.map((line) => (line.trim() ? line.search(/\S/) : Number.POSITIVE_INFINITY))
  const cuts = new Map<string, Cut>()
  const add = (start: number, end: number) =>
    end - start < lines.length && end <= lines.length && cuts.set(`${start} ${end}`, [start, end])
  indents.forEach((indent, start) => {
    let end = start + 1
    while ((indents[end] ?? -1) > indent) end += 1
    add(start, end)
    add(start, end + 1)
    add(0, start + 1)
    add(start, lines.length)
  })
  if (lines.length <= 40)
    for (let start = 0; start < lines.length; start++) for (let end = start + 1; end <= lines.length; end++) add(start, end)
  const all = [...cuts.values()].filter(
    ([start, end]) => lines.length <= 40 || (start > 0 && end < lines.length) || isSampled(start, end, lines.length),
  )
  return all.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
}

// In a long file, a few heads and tails are enough.
function isSampled(start: number, end: number, length: number): boolean {
  return (start === 0 ? end : start) % Math.ceil(length / 12) === 0
}

function without(lines: string[], cuts: Cut[]): string[] {
  return lines.filter((_, index) => !cuts.some(([start, end]) => index >= start && index < end))
}
