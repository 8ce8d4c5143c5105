import { ERRORS } from '../../../model/metric.js'

/** Each family, and the list of the tool's answer that it scores. */
export const FAMILIES = {
  definitions: 'definitions',
  'definition-precision': 'definitions',
  parsed: 'definitions',
  calls: 'calls',
  'call-precision': 'calls',
  recursion: 'calls',
  'false-self-edges': 'calls',
} as const

export type Family = keyof typeof FAMILIES
export type Capability = (typeof FAMILIES)[Family]

export const AMBIGUOUS = 'ambiguous'

export function metricIds(languages: readonly string[]): string[] {
  return [...Object.keys(FAMILIES).flatMap((family) => languages.map((language) => `${family}.${language}`)), AMBIGUOUS, ERRORS]
}
