import { z } from 'zod'
import { RecallError } from '../../model/errors.js'
import { firstProblem } from '../../model/validate.js'
import { answerRecordSchema, type CheckedRecord, DEFAULT_META, type Meta } from '../../tools/answers/format.js'
import { corpusPath } from '../../tools/tool-path.js'

/** A position that the tool takes for a definition, in the tool's own counting. */
export interface Site {
  id: number
  path: string
  line: number
  column: number
  name: string | undefined
  kind: string | undefined
  owner: string | undefined
}

export interface AnsweredFile {
  path: string
  /** The tool read it, and does not only point into it. */
  isHeld: boolean
  sites: Map<number, Site>
  /**
   * For each reference: line, column, role and the number of candidates, then for each of those: site, score and
   * provenance. Flat, since there may be millions.
   */
  references: number[]
}

/** All of a tool's answers for one source. They are kept as given, because `meta` may come last. */
export interface ToolAnswers {
  meta: Meta
  files: Map<string, AnsweredFile>
  sites: Site[]
  /** Roles and provenances, by their number. The first is for those that are not given. */
  labels: string[]
}

export const REFERENCE_HEAD = 4
export const CANDIDATE_SIZE = 3
export const NO_SCORE = Number.NEGATIVE_INFINITY

/** Where the record after the one at `start` begins, in a file's `references`. */
export function nextReference(references: readonly number[], start: number): number {
  return start + REFERENCE_HEAD + CANDIDATE_SIZE * (references[start + 3] as number)
}

const recordSchema = z.compile(answerRecordSchema)

export function noAnswers(): ToolAnswers {
  return { meta: DEFAULT_META, files: new Map(), sites: [], labels: ['not given'] }
}

/** Checks and collects records. `where` names one by its number, for errors. Paths may start at `root`. */
export function answerCollector(root: string, where: (number: number) => string) {
  const answers = noAnswers()
  const spellings = new Map<string, AnsweredFile>()
  const labels = new Map<string, number>()
  const firstZero: { line?: number; column?: number } = {}

  const fileOf = (given: string): AnsweredFile => {
    const known = spellings.get(given)
    if (known) return known
    const path = corpusPath(given, root)
    const file = answers.files.get(path) ?? { path, isHeld: false, sites: new Map(), references: [] }
    answers.files.set(path, file)
    spellings.set(given, file)
    return file
  }
  const labelOf = (text: string | null | undefined): number => {
    if (!text) return 0
    if (!labels.has(text)) labels.set(text, answers.labels.push(text) - 1)
    return labels.get(text) ?? 0
  }
  const noteZero = ({ line, column }: { line: number; column: number }, number: number) => {
    if (line === 0) firstZero.line ??= number
    if (column === 0) firstZero.column ??= number
  }
  // A candidate is a definition too, so a tool need not list those apart.
  const siteOf = (place: { path: string; line: number; column: number; name?: string | null | undefined }): Site => {
    const { path, sites } = fileOf(place.path)
    const { line, column } = place
    const key = positionKey(line, column)
    let site = sites.get(key)
    if (!site) {
      site = { id: answers.sites.length, path, line, column, name: undefined, kind: undefined, owner: undefined }
      sites.set(key, site)
      answers.sites.push(site)
    }
    site.name ??= place.name ?? undefined
    return site
  }

  const take = (record: CheckedRecord, number: number) => {
    if (record.type === 'meta') {
      if (answers.meta !== DEFAULT_META && JSON.stringify(record) !== JSON.stringify(answers.meta))
        throw new RecallError(`${where(number)}: this meta record differs from an earlier one. Keep one.`)
      answers.meta = record
      return
    }
    const file = fileOf(record.path)
    file.isHeld = true
    if (record.type === 'file') return
    noteZero(record, number)
    if (record.type === 'definition') {
      const site = siteOf(record)
      site.name = record.name
      site.kind ??= record.kind ?? undefined
      site.owner ??= record.owner ?? undefined
    } else if (record.candidates.length > 0) {
      file.references.push(record.line, record.column, labelOf(record.role), record.candidates.length)
      for (const candidate of record.candidates) {
        noteZero(candidate, number)
        file.references.push(siteOf(candidate).id, candidate.score ?? NO_SCORE, labelOf(candidate.provenance))
      }
    }
  }

  return {
    add(value: unknown, number: number): void {
      // Checking is cheaper than parsing, which copies. Only `meta` has defaults to fill in.
      if (z.validate(recordSchema, value) && value.type !== 'meta') {
        take(value, number)
        return
      }
      const result = recordSchema.safeParse(value)
      if (!result.success) throw new RecallError(`${where(number)}: ${firstProblem(result.error, value).message}`)
      take(result.data, number)
    },
    finish(): ToolAnswers {
      for (const axis of ['line', 'column'] as const) {
        const number = firstZero[axis]
        if (number === undefined || answers.meta[`${axis}Base`] === 0) continue
        throw new RecallError(
          `${where(number)}: a ${axis} is 0, but ${axis}s start at 1. If they start at 0, set "${axis}Base": 0 in a meta record.`,
        )
      }
      return answers
    },
  }
}

// Nearly all keys are small integers, which a Map finds much faster than other numbers.
function positionKey(line: number, column: number): number {
  return column < 2 ** 10 ? line * 2 ** 10 + column : -(line * 2 ** 26 + column)
}
