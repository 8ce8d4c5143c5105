import { z } from 'zod'
import { isUnmeasured, Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import type { RunContext } from '../system/context.js'
import type { Parser, Reference } from './contract.js'
import { type CommandOptions, commandOptionsSchema } from './options.js'

export interface InterpreterOptions extends CommandOptions {
  /** `true` always uses the WebAssembly parser and `false` never does. By default it stands in for a missing interpreter. */
  embedded?: boolean
}

const optionsSchema = commandOptionsSchema
  .extend({ embedded: z.boolean().optional() })
  .refine(({ command, embedded }) => !(command && embedded), 'give `command` or `embedded`, not both')

export function interpreterOptions(options: InterpreterOptions, factory: string): InterpreterOptions {
  return validate(optionsSchema, options, `${factory}() options`)
}

/** The `load` of a language that has both an interpreter and an embedded parser. A named command is never replaced. */
export function nativeOrEmbedded(
  chosen: InterpreterOptions,
  native: (command: string | undefined, context: RunContext) => Promise<Parser>,
  embedded: (context: RunContext) => Promise<Parser>,
): Reference['load'] {
  return async (context) => {
    if (chosen.embedded) return embedded(context)
    try {
      return await native(chosen.command, context)
    } catch (error) {
      if (!isUnmeasured(error) || chosen.command || chosen.embedded === false) throw error
      return embedded(context).catch((second) => {
        throw isUnmeasured(second) ? new Unmeasured(`${error.message}. Or embed the parser, where ${second.message}`) : second
      })
    }
  }
}
