import { readFileSync, rmSync } from 'node:fs'
import { join, posix, relative } from 'node:path'
import { scratchCopy } from '../../corpus/scratch.js'
import type { Finding } from '../../model/finding.js'
import { type Metrics, ratio } from '../../model/metric.js'
import { withSourceLines } from '../source-lines.js'
import { writeDerived } from './derived.js'
import { shownName } from './findings.js'
import { VARIANTS } from './metrics.js'
import type { FileScore } from './score-file.js'
import type { ScoredSource, Trial } from './session.js'

type Variant = (typeof VARIANTS)[number]

const BOM = '\xEF\xBB\xBF'
const MULTI_BYTE = 'Größe 地図 🚀 '.repeat(4).trim()

/** Of the definitions that the tool finds, how many does it still find when only the bytes differ? */
export async function scoreVariants(trial: Trial, originals: ScoredSource[]): Promise<{ metrics: Metrics; findings: Finding[] }> {
  const { members, comment } = trial.setup.reference
  const metrics: Metrics = {}
  const findings: Finding[] = []
  for (const variant of VARIANTS) {
    const metric = `same-code.${variant}`
    if (variant === 'multi-byte' && !comment) {
      metrics[metric] = { absent: 'the reference states no comment syntax' }
      continue
    }
    let compared = 0
    let lost = 0
    for (const original of originals) {
      const rewritten = new Map((await scoreRewritten(trial, original, variant)).files.map((file) => [file.path, file]))
      const losses: Finding[] = []
      for (const before of original.files) {
        const after = rewritten.get(pathIn(variant, before.path))
        if (!after || outline(after) !== outline(before)) continue
        before.judged.forEach(({ definition, outcome }, index) => {
          if (outcome !== 'found') return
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
    metrics[metric] = ratio(compared - lost, compared, 'nothing found in a file that the reference reads the same way')
  }
  return { metrics, findings }
}

async function scoreRewritten(trial: Trial, { source, files }: ScoredSource, variant: Variant): Promise<ScoredSource> {
  const parsed = new Set(files.map(({ path }) => path))
  const scratch = await scratchCopy(source, trial.context)
  try {
    const rewritten = source.files
      .filter(({ path }) => parsed.has(path))
      .map(({ path, absolutePath }) => {
        rmSync(join(scratch.root, relative(source.root, absolutePath)), { force: true })
        const content = rewrite(variant, readFileSync(absolutePath, 'latin1'), trial.setup.reference.comment ?? '')
        return writeDerived(scratch.root, pathIn(variant, path), Buffer.from(content, 'latin1'))
      })
    return await trial.other({ ...source, root: scratch.root, files: rewritten })
  } finally {
    scratch.remove()
  }
}

// One character for each byte, so that a file in any encoding keeps its other bytes.
function rewrite(variant: Variant, bytes: string, comment: string): string {
  if (variant === 'crlf') return bytes.replace(/\r?\n/g, '\r\n')
  if (variant === 'bom') return bytes.startsWith(BOM) ? bytes : BOM + bytes
  if (variant === 'non-ascii-path') return bytes
  const line = Buffer.from(`${comment.replace('%s', MULTI_BYTE)}\n`).toString('latin1')
  return bytes.replace(/^(\xEF\xBB\xBF)?((#!|<\?)[^\n]*\n)?/, (start) => start + line)
}

function pathIn(variant: Variant, path: string): string {
  return variant === 'non-ascii-path' ? posix.join(posix.dirname(path), '地図 démo', posix.basename(path)) : path
}

function outline({ judged }: FileScore): string {
  return JSON.stringify(
    judged.map(({ definition: { kind, owner, name }, outcome }) => [kind, owner, name, outcome === 'skipped']),
  )
}
