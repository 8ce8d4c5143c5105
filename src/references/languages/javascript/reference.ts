import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { scriptReference } from '../typescript/script.js'

/** The TypeScript compiler on JavaScript and JSX. It rejects files with Flow types. */
export function javascript(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{js,mjs,cjs,jsx}'] } = referenceOptions(options, 'javascript')
  return scriptReference(
    {
      language: 'javascript',
      files,
      extensions: ['.js', '.mjs', '.cjs', '.jsx'],
      kinds: ['class', 'function', 'method'],
      also: ['variable', 'field', 'assigned'],
    },
    'de-facto',
  )
}
