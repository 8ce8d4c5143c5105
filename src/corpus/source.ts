import { z } from 'zod'
import type { RunContext } from '../system/context.js'

export interface SourceOptions {
  /** What floors and reports call this source. */
  name?: string
  /** Globs, from the source's root. Of these files, the reference takes those in its language. */
  include?: string | string[]
  exclude?: string | string[]
}

/** @internal */
export interface Origin {
  url: string
  commit: string
}

/** One part of a corpus. Making one does no work. */
export interface Source {
  name: string
  include: string[]
  exclude: string[]
  /** @internal Its content depends on the profile. */
  profiled?: boolean
  /** @internal This package wrote it, so its text is nobody's secret. */
  generated?: boolean
  /** @internal It is a folder of this machine, in which git may ignore files. */
  local?: boolean
  /** @internal Its name in this project, where that is not `name`. */
  nameIn?(projectRoot: string): string
  /** @internal Where a `git()` source has its history. */
  origin?: Origin
  /** @internal Returns its folder, downloading or writing it first if need be. */
  locate(context: RunContext): Promise<string>
}

const globs = z.union([z.string().min(1), z.array(z.string().min(1))], 'expected a glob or an array of globs')

export const sourceOptionsSchema = z.strictObject({
  name: z.string().min(1).optional(),
  include: globs.optional(),
  exclude: globs.optional(),
})

const sourceSchema = z.custom<Source>(
  (value) => typeof (value as Partial<Source> | undefined)?.locate === 'function',
  'expected dir(), npm(), git() or generated()',
)

/** The `corpus` option of a track: one source, or several with distinct names. */
export const corpusSchema = z.preprocess(
  (value) => [value].flat(),
  z
    .array(sourceSchema)
    .min(1, 'expected at least one source')
    .refine(
      (sources) => new Set(sources.map(({ name }) => name)).size === sources.length,
      'two sources have the same name: give one a `name` option',
    ),
)

/** @internal */
export function defineSource(defaultName: string, options: SourceOptions, locate: Source['locate']): Source {
  const list = (patterns: string | string[]) =>
    [patterns].flat().map((pattern) => pattern.replace(/^\.(\/+|$)/, '').replace(/\/+$/, '/**') || '**')
  const name = (options.name ?? defaultName).normalize('NFC')
  return { name, include: list(options.include ?? '**'), exclude: list(options.exclude ?? []), locate }
}
