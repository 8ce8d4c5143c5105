import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { scriptReference, TYPESCRIPT_ALSO, TYPESCRIPT_KINDS } from '../typescript/script.js'

/** The TypeScript compiler on `.tsx` files. Components and hooks are functions. */
export function typescriptReact(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.tsx'] } = referenceOptions(options, 'typescriptReact')
  return scriptReference(
    { language: 'typescript_react', files, extensions: ['.tsx'], kinds: TYPESCRIPT_KINDS, also: TYPESCRIPT_ALSO },
    'own',
  )
}
