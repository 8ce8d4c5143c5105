import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { adapter } from '../adapter.js'
import { type FilePopulation, populationOptionsSchema } from '../population.js'
import type { CommandOptions } from './options.js'

const optionsSchema = populationOptionsSchema.extend({ env: z.record(z.string(), z.string()).optional() })
const argumentsSchema = z.array(z.string(), 'expected an array of arguments: no shell splits a command line')

/**
 * Any program that takes files as its last arguments and prints a line of JSON for each definition:
 * `{ "file", "name", "kind"?, "owner"?, "line"?, "endLine"? }`.
 */
export function command(program: string, args: readonly string[] = [], options: CommandOptions = {}): FilePopulation {
  validate(z.string().min(1), program, 'command()')
  validate(argumentsSchema, args, `command(${JSON.stringify(program)})`)
  const checked = validate(optionsSchema, options, 'command() options')
  return adapter(checked, async (job) => (await import('./extract.js')).extractByCommand(program, args, checked, job))
}
