import { readFileSync, rmSync } from 'node:fs'
import { join, posix, relative } from 'node:path'
import { scratchCopy } from '../../../corpus/scratch.js'
import type { Finding } from '../../../model/finding.js'
import { type Metrics, ratio } from '../../../model/metric.js'
import type { Reference } from '../../../references/contract.js'
import type { AnswerPart } from '../../hash-answers.js'
import { withSourceLines } from '../../source-lines.js'
import { writeDerived } from '../derived.js'
import { VARIANTS } from '../metric-ids.js'
import { shownName } from '../score/findings.js'
import type { FileScore } from '../score/outcomes.js'
import type { ScoredSource, Trial } from '../trial.js'

/** `ascii-path` is the control for `non-ascii-path`. */
type Variant = (typeof VARIANTS)[number] | 'ascii-path'

const FOLDERS: Partial<Record<Variant, string>> = { 'non-ascii-path': '地図 démo', 'ascii-path': 'map_demo' }
const BOM = '\xEF\xBB\xBF'
const MULTI_BYTE = 'Größe 地図 🚀 '.repeat(4).trim()

/** Of the definitions that the tool finds, how many does it still find when only the bytes differ, or the file is being typed in? */
export async function scoreVariants(
  trial: Trial,
  originals: ScoredSource[],
): Promise<{ metrics: Metrics; findings: Finding[]; answered: AnswerPart[] }> {
  const { members } = trial.setup.scoring.language
  const { comment, unfinished } = trial.setup.reference
  const metrics: Metrics = {}
  const findings: Finding[] = []
  const answered: AnswerPart[] = []
  for (const variant of VARIANTS) {
    const metric = `same-code.${variant}`
    const lacking =
      (variant === 'multi-byte' && !comment && 'comment syntax') ||
      (variant === 'half-typed' && !unfinished && 'unfinished statement')
    if (lacking) {
      metrics[metric] = { absent: `the reference states no ${lacking}` }
      continue
    }
    let compared = 0
    let lost = 0
    for (const original of originals) {
      const rewritten = await scoreRewritten(trial, original, variant)
      // A tool may lose a file because it moved at all. That is not the doing of the folder's name.
      const control = variant === 'non-ascii-path' ? await scoreRewritten(trial, original, 'ascii-path') : undefined
      const losses: Finding[] = []
      for (const before of original.files) {
        const after = rewritten(before)
        const moved = control ? control(before) : before
        if (!after || !moved) continue
        answered.push({ source: original.name, file: before.path, answer: { variant, after: after.answer, moved: moved.answer } })
        before.judged.forEach(({ definition, outcome }, index) => {
          if (outcome !== 'found' || moved.judged[index]?.outcome !== 'found') return
          compared += 1
          const now = after.judged[index]?.outcome
          const { kind, line } = definition
          const place = { source: original.name, file: before.path, ...(line && { line }) }
          if (now !== 'found')
            losses.push({
              metric,
              what: `${variant} loses ${kind}`,
              ...place,
              name: shownName(definition, members),
              outcome: now,
            })
        })
      }
      lost += losses.length
      for (const loss of withSourceLines(original.source, losses)) findings.push(loss)
    }
    metrics[metric] = ratio(compared - lost, compared, 'the tool finds nothing to compare')
  }
  return { metrics, findings, answered }
}

/** Gives each file's score as the variant, where the reference reads that the same way. */
async function scoreRewritten(trial: Trial, { source, files }: ScoredSource, variant: Variant) {
  const parsed = new Set(files.map(({ path }) => path))
  const scratch = await scratchCopy(source, trial.context)
  try {
    const rewritten = source.files
      .filter(({ path }) => parsed.has(path))
      .map(({ path, absolutePath }) => {
        rmSync(join(scratch.root, relative(source.root, absolutePath)), { force: true })
        const content = rewrite(variant, readFileSync(absolutePath, 'latin1'), trial.setup.reference)
        return writeDerived(scratch.root, pathIn(variant, path), Buffer.from(content, 'latin1'))
      })
    // The reference would reject a half-typed file. All that it defined is still there.
    const scored = await trial.other(
      { ...source, root: scratch.root, files: rewritten },
      variant === 'half-typed' ? source : undefined,
    )
    const byPath = new Map(scored.files.map((file) => [file.path, file]))
    return (before: FileScore) => {
      const after = byPath.get(pathIn(variant, before.path))
      return after && outline(after) === outline(before) ? after : undefined
    }
  } finally {
    scratch.remove()
  }
}

// One character for each byte, so that a file in any encoding keeps its other bytes.
function rewrite(variant: Variant, bytes: string, { comment = '', unfinished = '' }: Reference): string {
  if (variant === 'crlf') return bytes.replace(/\r?\n/g, '\r\n')
  if (variant === 'bom') return bytes.startsWith(BOM) ? bytes : BOM + bytes
  if (variant === 'half-typed')
    return `${bytes}${bytes.includes('\r\n') ? '\r\n' : '\n'}${Buffer.from(unfinished).toString('latin1')}`
  if (variant !== 'multi-byte') return bytes
  const line = Buffer.from(`${comment.replace('%s', MULTI_BYTE)}\n`).toString('latin1')
  return bytes.replace(/^(\xEF\xBB\xBF)?((#!|<\?)[^\n]*\n)?/, (start) => start + line)
}

function pathIn(variant: Variant, path: string): string {
  return posix.join(posix.dirname(path), FOLDERS[variant] ?? '', posix.basename(path))
}

function outline({ judged }: FileScore): string {
  return JSON.stringify(
    judged.map(({ definition: { kind, owner, name }, outcome }) => [kind, owner, name, outcome === 'skipped']),
  )
}
