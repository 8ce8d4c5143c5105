import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { scriptReference, TYPESCRIPT_ALSO, TYPESCRIPT_KINDS } from './script.js'

/** The TypeScript compiler, 5 or 6. */
export function typescript(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{ts,mts,cts}'] } = referenceOptions(options, 'typescript')
  return scriptReference(
    {
      language: 'typescript',
      files,
      extensions: ['.ts', '.mts', '.cts', '.tsx'],
      kinds: TYPESCRIPT_KINDS,
      also: TYPESCRIPT_ALSO,
    },
    'own',
  )
}
