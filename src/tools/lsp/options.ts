import { z } from 'zod'
import { own } from '../../model/order.js'
import { type PopulationOptions, populationOptionsSchema } from '../population.js'

/** How to start a language server. `timeout` is for each request. */
export interface ServerOptions extends PopulationOptions {
  command: string
  args?: string[]
  /** Added to the server's environment. */
  env?: Record<string, string>
  /** Sent with `initialize`. */
  initializationOptions?: unknown
  /** Sent as the configuration, and used to answer `workspace/configuration`. */
  settings?: Record<string, unknown>
  /** By default it follows from each file's extension. */
  languageId?: string
  /** Gives the server the whole source and none of the safe settings. It may then run the corpus's code, and download. */
  trustCorpus?: boolean
}

export const serverOptionsSchema = populationOptionsSchema.extend({
  command: z.string().min(1),
  args: z.array(z.string(), 'expected an array of arguments: no shell splits a command line').optional(),
  env: z.record(z.string(), z.string()).optional(),
  initializationOptions: z.unknown().optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  languageId: z.string().min(1).optional(),
  trustCorpus: z.boolean().optional(),
})

/** The protocol's identifiers, where they are not the extension itself. */
const EXTENSIONS = {
  c: 'h',
  cpp: 'cc cxx hh hpp hxx',
  csharp: 'cs',
  elixir: 'ex exs',
  javascript: 'js mjs cjs',
  javascriptreact: 'jsx',
  kotlin: 'kt kts',
  markdown: 'md',
  'objective-c': 'm',
  powershell: 'ps1 psm1',
  python: 'py pyi',
  ruby: 'rb',
  rust: 'rs',
  shellscript: 'sh bash',
  terraform: 'tf',
  typescript: 'ts mts cts',
  typescriptreact: 'tsx',
  yaml: 'yml',
}

const LANGUAGE_IDS = Object.fromEntries(
  Object.entries(EXTENSIONS).flatMap(([id, all]) => all.split(' ').map((each) => [each, id])),
)

export function languageIdOf(extension: string): string {
  const bare = extension.slice(1).toLowerCase()
  return own(LANGUAGE_IDS, bare) ?? (bare || 'plaintext')
}
