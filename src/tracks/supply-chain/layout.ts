import type { Layout } from '../layout.js'

export const supplyChainLayout: Layout = {
  headline: [
    { label: 'detected', names: ['detected'] },
    { label: 'versions', names: ['versions'] },
  ],
  brief: ['detected', 'versions', 'invented', 'sbom-identical', 'sbom-equivalent'],
  marks: { detected: 'miss', invented: 'invention', duplicated: 'invention' },
}
