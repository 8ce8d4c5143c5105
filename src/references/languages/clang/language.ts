import { z } from 'zod'
import { ALSO_KINDS } from '../../../model/definition.js'
import { validate } from '../../../model/validate.js'
import type { Reference } from '../../contract.js'
import { commandOptionsSchema } from '../../options.js'
import { CLANG_CONVENTIONS } from './conventions.js'
import type { ClangLanguage, ClangOptions } from './options.js'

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
    also: [...ALSO_KINDS, 'macro-made'],
    comment: '/* %s */',
    unfinished: 'int total = add(first,',
    listsLocals: true,
    conventions: CLANG_CONVENTIONS,
    load: async (context) =>
      (await import('./load.js')).loadClang({ ...definition, kinds: [...kinds, ...ALSO_KINDS] }, chosen, context),
    commands: async (source, context) => (await import('./commands.js')).clangCommands(definition, chosen, source, context),
    ...(definition.hasGraph && {
      graph: async (context) => (await import('./graph.js')).clangBinder(definition, chosen, context),
    }),
  }
}
