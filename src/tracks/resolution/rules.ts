import type { Encoding } from '../../references/scip/scip.js'

export const TARGET_KINDS = ['callable', 'type'] as const

export type TargetKind = (typeof TARGET_KINDS)[number]

export interface ResolutionRules {
  compat: 'pi-codeindex' | undefined
  /** The least score that counts as high. */
  threshold: number
  /** Only references to these count. Undefined for all. */
  targets: readonly TargetKind[] | undefined
  /** The user's choice for documents that declare none. */
  encoding: Encoding | undefined
}

export const DEFAULT_THRESHOLD = 0.9
