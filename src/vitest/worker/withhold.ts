// The one place where a corpus's text is taken out of a result. Failure messages, task meta, reports and the job summary
// are all made from what it leaves.
import { realpathSync } from 'node:fs'
import type { ExplainedStep, Explanation } from '../../model/explanation.js'
import type { Finding } from '../../model/finding.js'
import { type Measurement, SOURCE_LINE_COLUMN, type Table } from '../../model/measurement.js'
import { ERRORS } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { SourceFiles } from '../../system/context.js'
import { trackedFiles } from '../../system/git.js'
import type { Outcome } from '../meta.js'
import type { Embedding } from '../settings.js'
import { withoutQuotes, withoutQuotesOf } from './quotes.js'

type Restriction = Exclude<Embedding, 'all'>

interface Secrets {
  /** Whether a file of the source in that folder may be quoted. One that is not known may not. */
  isPublic(root: string | undefined, path: string): boolean
  /** Messages, with the lines of the other files masked. */
  mask(messages: string[]): string[]
}

/** The outcome with no line of the files that may not be quoted. Names and paths stay. */
export function withheld(
  outcome: Outcome,
  sources: readonly SourceFiles[],
  embedding: Restriction,
  projectRoot: string,
): Outcome {
  const secrets = secretsOf(sources, embedding, projectRoot)
  if (!secrets) return outcome
  if ('measurements' in outcome) return { measurements: outcome.measurements.map((each) => measurementWithout(secrets, each)) }
  if ('explanations' in outcome) {
    const rootOf = ({ source }: Explanation) => sources.find(({ name }) => name === source)?.root
    return { explanations: outcome.explanations.map((each) => explanationWithout(secrets, each, rootOf(each))) }
  }
  if ('failed' in outcome) return { failed: secrets.mask([outcome.failed]).join('') }
  if ('steps' in outcome) return { steps: outcome.steps.map((each) => stepWithout(secrets, each)) }
  // A new sort of outcome must be decided here. These are why nothing was measured, and a fixture that was asked for.
  return outcome satisfies { unmeasured: string } | { shrunk: unknown }
}

/** Undefined where every file may be quoted. */
function secretsOf(sources: readonly SourceFiles[], embedding: Restriction, projectRoot: string): Secrets | undefined {
  const generated = new Set(sources.flatMap(({ root, generated }) => (generated && embedding === 'tracked' ? root : [])))
  const others = sources.filter(({ root }) => !generated.has(root))
  const tracked = new Set(embedding === 'tracked' && others.length > 0 ? trackedFiles(realpathSync.native(projectRoot)) : [])
  const [open, closed] = [new Set<string>(), new Set<string>()]
  for (const { root, files } of others) {
    for (const { path, absolutePath } of files) {
      // A tracked link may lead to a file that is not.
      if (tracked.has(absolutePath) && tracked.has(realPathOf(absolutePath))) open.add(`${root}\0${path}`)
      else closed.add(absolutePath)
    }
  }
  if (closed.size === 0) return undefined
  return {
    isPublic: (root = '', path) => generated.has(root) || open.has(`${root}\0${path}`),
    mask: (messages) => withoutQuotes(messages, closed),
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return ''
  }
}

function measurementWithout({ isPublic, mask }: Secrets, measurement: Measurement): Measurement {
  const isOpen = ({ source, file }: { source: string; file: string }) => isPublic(own(measurement.roots, source), file)
  const errors = measurement.findings.filter(({ metric, detail }) => metric === ERRORS && detail)
  const masked = new Map(mask(errors.map(({ detail = '' }) => detail)).map((detail, index) => [errors[index], detail]))
  const bare = (finding: Finding) => {
    const kept = isOpen(finding) ? finding : withoutLine(finding)
    return masked.has(finding) ? { ...kept, detail: masked.get(finding) } : kept
  }
  return {
    ...measurement,
    sourceWithheld: true,
    findings: measurement.findings.map(bare),
    // A parser's message quotes any part of a line.
    rejected: measurement.rejected?.map((each) => (isOpen(each) ? each : { ...each, message: undefined })),
    tables: measurement.tables?.map(withoutLineColumn),
  }
}

function explanationWithout({ isPublic, mask }: Secrets, explanation: Explanation, root: string | undefined): Explanation {
  const { file, error, definitions } = explanation
  return {
    ...explanation,
    ...(error && { error: mask([error]).join('') }),
    definitions: isPublic(root, file) ? definitions : definitions.map(withoutLine),
  }
}

/** A step's diff may span several files, so it goes whole. */
function stepWithout({ mask }: Secrets, step: ExplainedStep): ExplainedStep {
  return { ...step, diff: undefined, error: step.error && mask([step.error]).join('') }
}

/** A tool may give a whole signature as a definition's name, which the detail then repeats. */
function withoutLine<Item extends Pick<Finding, 'text' | 'detail'>>(item: Item): Item {
  const { text, detail } = item
  return text ? { ...item, text: undefined, detail: detail && withoutQuotesOf(text, detail) } : item
}

function withoutLineColumn(table: Table): Table {
  const isKept = (_: unknown, index: number) => table.columns[index] !== SOURCE_LINE_COLUMN
  return { ...table, columns: table.columns.filter(isKept), rows: table.rows.map((row) => row.filter(isKept)) }
}
