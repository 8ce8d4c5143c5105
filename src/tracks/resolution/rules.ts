import type { Encoding } from '../../references/scip/scip.js'

export interface ResolutionRules {
  compat: 'pi-codeindex' | undefined
  /** The least score that counts as high. */
  threshold: number
  /** The user's choice for documents that declare none. */
  encoding: Encoding | undefined
}

export const DEFAULT_THRESHOLD = 0.9
