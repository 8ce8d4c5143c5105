import { z } from 'zod'
import { validate } from '../../../model/validate.js'
import type { Reference } from '../../contract.js'
import { commandOptionsSchema } from '../../options.js'
import { CLANG_CONVENTIONS } from './conventions.js'
import type { ClangLanguage, ClangOptions } from './options.js'

const CLANG_ALSO = ['variable', 'field', 'enum-member', 'macro'] as const

const optionsSchema = commandOptionsSchema.extend({
  flags: z.array(z.string().min(1), 'expected an array, as in ["-Iinclude", "-DNDEBUG"]').optional(),
  compileCommands: z
    .string()
    .regex(/(^|[\\/])compile_commands\.json$/, 'expected the path of a file named compile_commands.json')
    .optional(),
})

/** A language that Clang parses. */
export function clangReference(definition: ClangLanguage, options: ClangOptions): Reference {
  const { language, kinds, extensions } = definition
  const chosen = validate(optionsSchema, options, `${language}() options`)
  return {
    language,
    files: chosen.files ?? Object.keys(extensions).map((extension) => `**/*.${extension}`),
    kinds,
    members: kinds.filter((kind) => kind === 'method'),
    also: CLANG_ALSO,
    comment: '/* %s */',
    unfinished: 'int total = add(first,',
    conventions: CLANG_CONVENTIONS,
    load: async (context) =>
      (await import('./load.js')).loadClang({ ...definition, kinds: [...kinds, ...CLANG_ALSO] }, chosen, context),
    ...(definition.hasGraph && {
      graph: async (context) => (await import('./graph.js')).clangBinder(definition, chosen, context),
    }),
  }
}
