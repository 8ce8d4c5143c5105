import type { Reference } from '../contract.js'
import { scriptReference, TYPESCRIPT_KINDS } from './script.js'

/** The TypeScript compiler, 5 or 6. */
export function typescript(): Reference {
  return scriptReference({ language: 'typescript', files: ['**/*.{ts,mts,cts}'], kinds: TYPESCRIPT_KINDS }, 'own')
}
