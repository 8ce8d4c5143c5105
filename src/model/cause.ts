import type { Finding } from './finding.js'
import type { Cause } from './measurement.js'

/** The one of its metric's causes that accounts for a finding. Each accounts only for what those above it left. */
export function causeOf({ cause, tags = [] }: Finding, causes: readonly Cause[]): Cause | undefined {
  return cause === undefined ? causes.find(({ subject }) => tags.includes(subject)) : causes[cause]
}
