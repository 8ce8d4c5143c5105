import { z } from 'zod'
import { validate } from '../model/validate.js'

/** What every language factory takes. */
export interface ReferenceOptions {
  /** Globs for the files to read as this language, in place of the factory's own. They start at each source's root. */
  files?: readonly string[]
}

export interface CommandOptions extends ReferenceOptions {
  /** The toolchain's program, where it is not the one on PATH. */
  command?: string
}

const WANTED_GLOBS = 'expected an array of globs, as in ["**/*.rb", "bin/*"]'

// A file is read if any one glob matches it, so "!a" would select every file but a.
const glob = z
  .string(WANTED_GLOBS)
  .min(1)
  .refine((text) => !/^!(?!\()/.test(text), "expected no leading `!`: leave files out with the source's `exclude`")

const referenceOptionsSchema = z.strictObject({ files: z.array(glob, WANTED_GLOBS).min(1, WANTED_GLOBS).optional() })

export const commandOptionsSchema = referenceOptionsSchema.extend({ command: z.string().min(1).optional() })

export function referenceOptions(options: ReferenceOptions, factory: string): ReferenceOptions {
  return validate(referenceOptionsSchema, options, `${factory}() options`)
}

export function commandOptions(options: CommandOptions, factory: string): CommandOptions {
  return validate(commandOptionsSchema, options, `${factory}() options`)
}
