import { z } from 'zod'
import { validate } from '../../../model/validate.js'
import type { Reference } from '../../contract.js'
import { type CommandOptions, commandOptionsSchema } from '../../options.js'

export interface ProtobufOptions extends CommandOptions {
  /** Where imports are looked up, from the root of each source. By default, every folder from there down to the file. */
  importRoots?: string[]
}

const optionsSchema = commandOptionsSchema.extend({ importRoots: z.array(z.string().min(1)).optional() })

/** `protoc`, which compiles each file with its imports. */
export function protobuf(options: ProtobufOptions = {}): Reference {
  const { files = ['**/*.proto'], command = 'protoc', importRoots } = validate(optionsSchema, options, 'protobuf() options')
  return {
    language: 'protobuf',
    files,
    kinds: ['package', 'message', 'enum', 'service', 'extension', 'rpc', 'oneof', 'field', 'enum-value'],
    members: ['rpc', 'oneof', 'field', 'enum-value'],
    comment: '// %s',
    load: async (context) => (await import('./protoc.js')).loadProtoc(command, importRoots, context),
  }
}
