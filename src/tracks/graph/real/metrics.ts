import { ERRORS } from '../../../model/metric.js'

export const FAMILIES = [
  'calls',
  'call-precision',
  'recursion',
  'false-self-edges',
  'unjudged',
  'imports',
  'import-precision',
  'inherits',
  'inherit-precision',
] as const

export type Family = (typeof FAMILIES)[number]

export function realMetricIds(language: string): string[] {
  return [...FAMILIES.map((family) => `${family}.${language}`), ERRORS]
}
