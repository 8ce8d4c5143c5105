import type { z } from 'zod'
import { RecallError } from '../../model/errors.js'
import { excerpt } from '../../model/finding.js'
import { firstProblem } from '../../model/validate.js'

/** The records that a program printed. A bad one is named by its line and field. */
export function jsonLines<Schema extends z.ZodType>(output: string, schema: Schema, program: string): z.output<Schema>[] {
  return output
    .replace(/^\uFEFF/, '')
    .split('\n')
    .flatMap((line, index) => {
      if (!line.trim()) return []
      const refuse = (problem: string) =>
        new RecallError(`Line ${index + 1} of the output of ${program}: ${problem}. The line is: ${excerpt(line)}`)
      let value: unknown
      try {
        value = JSON.parse(line)
      } catch {
        throw refuse('it is not JSON. Print each record on one line, and anything else on stderr')
      }
      const result = schema.safeParse(value)
      if (!result.success) throw refuse(firstProblem(result.error, value).message)
      return [result.data]
    })
}
