import { z } from 'zod'
import type { CorpusFile } from '../corpus/load.js'
import { ALSO, type ReferenceDefinition } from '../model/definition.js'
import { RecallError } from '../model/errors.js'
import { type Signature, VISIBILITIES } from '../model/signature.js'
import { validate } from '../model/validate.js'
import type { Parsed, Reference } from './contract.js'

const parameterSchema = z.object({
  name: z.string().min(1).optional(),
  label: z.string().min(1).optional(),
  binds: z.array(z.string()).optional(),
  receiver: z.boolean().optional(),
})

const visibilitySchema = z.custom<Signature['visibility']>(
  (value) => typeof value === 'string' && value.split(' or ').every((word) => VISIBILITIES.some((each) => each === word)),
  `expected ${VISIBILITIES.join(', ')}, or several of them, as in "private or internal"`,
)

const definitionSchema = z.object({
  name: z.string().min(1, 'expected a name'),
  kind: z.string(),
  aliases: z.array(z.string()).optional(),
  owner: z.string().optional(),
  ownerAliases: z.array(z.string()).optional(),
  anyOwner: z.boolean().optional(),
  line: z.int().positive().optional(),
  headerLine: z.int().positive().optional(),
  otherLines: z.array(z.int().positive()).optional(),
  endLine: z.int().positive().optional(),
  otherEndLines: z.array(z.int().positive()).optional(),
  also: z.enum(ALSO).optional(),
  depth: z.int().nonnegative().optional(),
  local: z.boolean().optional(),
  conditional: z.boolean().optional(),
  debatable: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  parameters: z.array(z.union([z.string().min(1), parameterSchema])).optional(),
  visibility: visibilitySchema.optional(),
}) satisfies z.ZodType<ReferenceDefinition>

const definitionsSchema = z.compile(z.array(definitionSchema))
const partlyReadSchema = z.object({
  definitions: z.unknown(),
  unread: z.array(z.tuple([z.int().positive(), z.int().positive()])),
})
const rejectionSchema = z.object({
  error: z.string(),
  reason: z.enum(['syntax error', 'unreadable', 'parser crashed']).optional(),
})

/** A parser's answer for one file. One that breaks the contract is an error. */
export function checkAnswer(reference: Reference, file: CorpusFile, answer: unknown): Parsed {
  const subject = `The ${reference.language} reference's answer for ${file.path}`
  if (Array.isArray(answer)) return checkedDefinitions(reference, answer, subject)
  if (typeof answer === 'object' && answer !== null && 'definitions' in answer) {
    const { definitions, unread } = validate(partlyReadSchema, answer, subject)
    return { definitions: checkedDefinitions(reference, definitions, subject), unread }
  }
  const { error, reason = 'syntax error' } = validate(rejectionSchema, answer, subject)
  return { error: error.replaceAll(file.absolutePath, file.path).trim().slice(0, 300), reason }
}

function checkedDefinitions(reference: Reference, answer: unknown, subject: string): ReferenceDefinition[] {
  const definitions = validate(definitionsSchema, answer, subject)
  const unlisted = definitions.find(({ also }) => also && !reference.also?.includes(also))
  if (unlisted) throw new RecallError(`${subject} has "also": "${unlisted.also}". Add it to the reference's \`also\`.`)
  // What is only debatable is never counted, so its kind needs no metric.
  const stray = definitions.find(
    ({ kind, also, debatable }) => (also || !debatable) && kind !== also && !reference.kinds.includes(kind),
  )
  if (stray) throw new RecallError(`${subject} has the kind "${stray.kind}". Add it to the reference's \`kinds\`.`)
  return definitions
}
