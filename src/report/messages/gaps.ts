import type { Gap } from '../../gate/verdict/gaps.js'
import { acceptCommand } from './floor-edits.js'

/** Why what is only skipped on a laptop fails here. */
export const REQUIRED = 'That fails under requireReference, which is on in CI unless RECALL_REQUIRE_REFERENCE=0.'

/** `file` is the suite's floors file. */
export function gapText(gap: Gap, suite: string, file: string, profile: string): string {
  const accept = acceptCommand(suite)
  switch (gap.code) {
    case 'no suite':
      return `${file} has floors, but no suite ${suite} ran. If it was renamed, rename its files there too; if it is gone for good, run: ${accept} --reason "…"`
    case 'other profile':
      return `${file} has floors for the profile ${profile}, which the suite has left. If that is intended, run in a profile that has it: ${accept} --reason "…"`
    case 'not run':
      return `${suite} > ${gap.population} has floors, but none of its tests ran. Remove the .skip or .only, or write a test for it.`
    case 'no population':
      return `${file} has floors for the population ${gap.population}, which the suite does not have. If it was renamed, \`${accept}\` carries them over; if it is gone for good, add --reason "…".`
  }
}
