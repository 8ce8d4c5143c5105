import { ERRORS } from '../../model/metric.js'

/** The families of metrics on edges, each with the list of the answer that it scores. */
export const EDGE_FAMILIES = {
  calls: 'calls',
  constructions: 'calls',
  'top-level-calls': 'calls',
  'local-calls': 'calls',
  mentions: 'calls',
  'call-precision': 'calls',
  recursion: 'calls',
  'false-self-edges': 'calls',
  unjudged: undefined,
  neutral: undefined,
  imports: 'imports',
  'import-precision': 'imports',
  inherits: 'inherits',
  'inherit-precision': 'inherits',
} as const

export type Family = keyof typeof EDGE_FAMILIES

export const REAL_FAMILIES = Object.keys(EDGE_FAMILIES) as Family[]

/** Generated code has no other sort of edge, and none that cannot be judged. */
export const GENERATED_FAMILIES: Family[] = [
  'calls',
  'constructions',
  'local-calls',
  'call-precision',
  'recursion',
  'false-self-edges',
  'neutral',
]

export const DEFINITION_FAMILIES = ['definitions', 'definition-precision', 'parsed'] as const

export const AMBIGUOUS = 'ambiguous'

export function realMetricIds(language: string): string[] {
  return [...REAL_FAMILIES.map((family) => `${family}.${language}`), ERRORS]
}

export function generatedMetricIds(languages: readonly string[]): string[] {
  const families = [...DEFINITION_FAMILIES, ...GENERATED_FAMILIES]
  return [...families.flatMap((family) => languages.map((language) => `${family}.${language}`)), AMBIGUOUS, ERRORS]
}
