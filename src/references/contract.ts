import { z } from 'zod'
import type { LoadedSource } from '../corpus/load.js'
import type { Conventions } from '../model/conventions.js'
import { ALSO, type Also, type LineRange, type ReferenceDefinition } from '../model/definition.js'
import { validate } from '../model/validate.js'
import type { RunContext } from '../system/context.js'
import type { Binder } from './graph/contract.js'

/** The authority for one language. Making one does no work. */
export interface Reference {
  language: string
  /** Globs for the files that it reads. */
  files: readonly string[]
  kinds: readonly string[]
  /** The kinds that are found only under their owner. */
  members: readonly string[]
  /** What it marks with `also`. The kinds that these add are not in `kinds` or `members`. */
  also?: readonly Also[]
  /** How the language itself equates names, beyond NFC. */
  fold?: 'NFKC' | 'case'
  /** A comment that may stand as a file's first line, with `%s` for its text. The `variants` check writes one. */
  comment?: string
  /** A statement as it is while it is typed, such as `total = add(first,`. The `variants` check ends each file in it. */
  unfinished?: string
  /** It lists every local variable, parameter and key, as debatable. Otherwise the text of a function must vouch for them. */
  listsLocals?: boolean
  /** How tools write this language. */
  conventions?: Conventions
  /** Finds the parser and its version. It should not load the parser: a warm cache needs none. */
  load(context: RunContext): Promise<Parser | { unmeasured: string }>
  /** @internal Finds the compiler that binds calls for `codeGraph`, or throws Unmeasured. It should not load the compiler. */
  graph?(context: RunContext): Promise<Binder>
  /** @internal By path, what its parser needs besides a file's text. A tool that compiles is given the same. */
  commands?(source: LoadedSource, context: RunContext): Promise<Map<string, CompileCommand>>
}

export interface CompileCommand {
  /** Relative paths start at the source's root. */
  flags: string[]
  /** For a header that does not parse alone: each file that led to it, outermost first, and the byte at which it did. */
  after: { path: string; offset: number }[]
}

export type Parser = ParserIdentity & (InProcess | { batch: Batch })

export interface ParserIdentity {
  /** Floors are keyed by this name and by `version`, which starts with its numbers. */
  name: string
  version: string
  /** The language's own front end, the standard independent parser, or neither. */
  tier: 'own' | 'de-facto' | 'third-party'
  /** A limit that every table should state. */
  note?: string
  /**
   * Turns the cache on. It holds whatever decides a result besides the version and the file's path and bytes.
   * Leave it out where results depend on other files, such as headers.
   */
  cacheKey?: string
}

export interface InProcess {
  /** Called for one file at a time. A throw counts as "parser crashed". */
  parse(file: ParserInput): Parsed | Promise<Parsed>
  /** Called when the last file is done. */
  close?(): void | Promise<void>
}

export interface ParserInput {
  /** The text with no BOM, and `\n` for every line ending. */
  source: string
  path: string
  absolutePath: string
  /** The folder of the corpus source. */
  root: string
}

/**
 * A program that reads absolute paths from stdin, in UTF-8, each ended by a NUL. For each it prints and flushes one
 * line of JSON, a `Parsed`, in order. If it dies or stalls, that file is "parser crashed" and it is started again.
 * The folder of the corpus source is in its environment, as RECALL_SOURCE_ROOT.
 */
export interface Batch {
  command: string
  args: readonly string[]
  env?: Record<string, string>
  /** The source bytes that pay for one more process. Set it high where start-up is slow. */
  bytesPerProcess?: number
  /**
   * @internal Its results depend on other files, so it is asked about every file and keeps its own cache, in files whose
   * paths start with RECALL_CACHE_PREFIX. That is empty where the cache is off.
   */
  cachesItself?: boolean
  /** @internal Files with the same key go to the same process, which reads them at once. */
  together?(absolutePath: string): string
}

/** Every definition in a file, or why it has none. `reason` defaults to "syntax error". */
export type Parsed = ReferenceDefinition[] | PartlyRead | { error: string; reason?: RejectionReason }

/** A file with code that the parser passes over, such as an inactive `#if` branch. What a tool lists there is neutral. */
export interface PartlyRead {
  definitions: ReferenceDefinition[]
  unread: LineRange[]
}

/** Undefined where the file is rejected. */
export function definitionsIn(parsed: Parsed): ReferenceDefinition[] | undefined {
  if (Array.isArray(parsed)) return parsed
  return 'definitions' in parsed ? parsed.definitions : undefined
}

export type RejectionReason = 'syntax error' | 'unreadable' | 'parser crashed'

const names = z.array(z.string().min(1))

const functionSchema = z.custom((value) => typeof value === 'function', 'expected a function')
// With either flag, a pattern would remember where its last match ended.
const patternSchema = z.instanceof(RegExp).refine(({ global, sticky }) => !global && !sticky, 'expected no flag g or y')

const conventionsSchema = z
  .strictObject({
    respellName: functionSchema,
    respellOwner: functionSchema,
    unnamed: patternSchema,
    sigil: patternSchema,
    otherKinds: z.record(z.string(), names),
    blockComment: z.tuple([patternSchema, patternSchema]),
    leadIn: patternSchema,
    binds: functionSchema,
    openEnded: z.boolean(),
  })
  .partial()

export const referenceSchema = z
  .looseObject(
    {
      language: z.string().min(1),
      files: names.min(1),
      kinds: names.min(1),
      members: names,
      also: z.array(z.enum(ALSO)).optional(),
      fold: z.enum(['NFKC', 'case']).optional(),
      comment: z.string().includes('%s').optional(),
      unfinished: z.string().min(1).optional(),
      listsLocals: z.boolean().optional(),
      conventions: conventionsSchema.optional(),
      load: functionSchema,
    },
    'expected a reference, such as python()',
  )
  .refine(({ kinds, members }) => members.every((kind) => kinds.includes(kind)), 'every one of `members` must be in `kinds`')

/** Makes a reference for a language that has none here. */
export function defineReference(reference: Reference): Reference {
  validate(referenceSchema, reference, 'defineReference()')
  return reference
}
