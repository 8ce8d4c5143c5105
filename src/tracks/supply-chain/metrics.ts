import type { Ecosystem } from '../../corpus/manifests/ecosystem.js'
import { ERRORS } from '../../model/metric.js'

export const SBOM_METRICS = ['sbom-coverage', 'sbom-identical', 'sbom-equivalent']

export function metricIds(ecosystems: readonly Ecosystem[]): string[] {
  const family = (name: string) => ecosystems.map((ecosystem) => `${name}.${ecosystem}`)
  return [...family('detected'), ...family('versions'), 'invented', 'duplicated', ...SBOM_METRICS, ERRORS]
}
