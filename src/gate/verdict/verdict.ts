import type { Finding } from '../../model/finding.js'

export type FailureCode =
  | 'tool errors'
  | 'unknown metric'
  | 'changed basis'
  | 'became absent'
  | 'claims less'
  | 'out of bounds'
  | 'lost'
  | 'ledger missing'
  | 'floors required'
  | 'regressed'

export type SkipCode =
  'not enforced' | 'absent' | 'no floor' | 'takes no floor' | 'no ledger' | 'only reported' | 'upgrade' | 'not compared'

/** How one check ends. What checked nothing is skipped, never passed. */
export type Verdict = { status: 'passed' } | { status: 'skipped'; code: SkipCode } | Failure

export interface Failure {
  status: 'failed'
  code: FailureCode
  /** The items that it fails for: those lost, or the tool's errors. */
  findings: Finding[]
}

export const passed: Verdict = { status: 'passed' }

export function failed(code: FailureCode, findings: Finding[] = []): Verdict {
  return { status: 'failed', code, findings }
}

export function skipped(code: SkipCode): Verdict {
  return { status: 'skipped', code }
}
