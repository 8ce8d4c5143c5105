import type { Reference } from '../contract.js'
import { scriptReference } from '../typescript/script.js'

/** The TypeScript compiler on JavaScript and JSX. It rejects files with Flow types. */
export function javascript(): Reference {
  return scriptReference(
    { language: 'javascript', files: ['**/*.{js,mjs,cjs,jsx}'], kinds: ['class', 'function', 'method'] },
    'de-facto',
  )
}
