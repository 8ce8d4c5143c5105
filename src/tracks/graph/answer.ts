import { z } from 'zod'
import { type GeneratedLanguage, LANGUAGES } from '../../corpus/generated/languages.js'
import { corpusPath } from '../../tools/tool-path.js'
import { type EndRef, endRefSchema, type Ref, refSchema } from '../refs/ref.js'

type Languages = readonly GeneratedLanguage[]

/** What a population returns here. What it leaves out is absent. */
export interface GraphAnswer {
  /** Functions and methods. Scored on generated code only. */
  definitions?: readonly Ref[] | undefined
  /** Also constructions, and functions that are only named. An end with no `name` is its file. */
  calls?: readonly { from: EndRef; to: EndRef }[] | undefined
  /** From a file to a file that it imports. Scored on real code only. */
  imports?: readonly { from: string; to: string }[] | undefined
  /** From a type to what it extends or implements. Scored on real code only. */
  inherits?: readonly { from: EndRef; to: EndRef }[] | undefined
  /** The languages that the tool claims, for all lists or for each. The others are absent. By default it claims all. */
  languages?: Languages | { definitions?: Languages; calls?: Languages } | undefined
}

const languages = z.array(z.enum(LANGUAGES))
const edges = z.array(z.object({ from: endRefSchema, to: endRefSchema }), 'expected an array of { from, to }')
const path = z.string('expected the path of a file')

type Claims = Partial<Record<'definitions' | 'calls' | 'imports' | 'inherits', Languages>>

// Both forms take every list, so that one population can serve them both.
function answerSchema(expected: string) {
  return z.strictObject(
    {
      definitions: z.array(refSchema, 'expected an array of { file, name, line? }').optional(),
      calls: edges.optional(),
      imports: z.array(z.object({ from: path, to: path }), 'expected an array of { from, to }').optional(),
      inherits: edges.optional(),
      languages: z
        .union([languages, z.strictObject({ definitions: languages.optional(), calls: languages.optional() })])
        .default({})
        .transform(
          (given): Claims =>
            Array.isArray(given) ? { definitions: given, calls: given, imports: given, inherits: given } : given,
        ),
    },
    { error: ({ code }) => (code === 'invalid_type' ? `expected ${expected}` : undefined) },
  )
}

export const generatedAnswerSchema = answerSchema('{ definitions, calls }').refine(
  ({ definitions, calls }) => definitions ?? calls,
  'expected `definitions`, `calls` or both',
)

export const realAnswerSchema = answerSchema('{ calls, imports, inherits }').refine(
  ({ calls, imports, inherits }) => calls ?? imports ?? inherits,
  'expected at least one of `calls`, `imports` and `inherits`',
)

/** A tool's path of a file or a folder, as the corpus spells it. */
export function spellPath(path: string, root: string): string {
  return corpusPath(path, root).replace(/(?<=.)\/$/, '')
}

export function spellEdge({ from, to }: { from: EndRef; to: EndRef }, root: string): { from: EndRef; to: EndRef } {
  return { from: { ...from, file: spellPath(from.file, root) }, to: { ...to, file: spellPath(to.file, root) } }
}
