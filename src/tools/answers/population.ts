import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { localUrlSchema, pathOf } from '../../system/files/url-path.js'

/** Answers that a resolver has already written. It serves resolution only. */
export interface SavedAnswers {
  type: 'answers'
  /** @internal */
  file: string
  /** @internal */
  hasKnownInputs: true
}

const pathSchema = z.union([z.string().min(1), localUrlSchema], 'expected the path of a JSON Lines file')

/** A file in the answers format, which may be gzipped. A relative path starts at the Vitest root. */
export function answers(file: string | URL): SavedAnswers {
  validate(pathSchema, file, 'answers()')
  return { type: 'answers', file: pathOf(file), hasKnownInputs: true }
}
