import type { Reference } from '../contract.js'
import { scriptReference, TYPESCRIPT_KINDS } from '../typescript/script.js'

/** The TypeScript compiler on `.tsx` files. Components and hooks are functions. */
export function typescriptReact(): Reference {
  return scriptReference({ language: 'typescript_react', files: ['**/*.tsx'], kinds: TYPESCRIPT_KINDS }, 'own')
}
