import type { Layout } from '../layout.js'

export const supplyChainLayout: Layout = {
  headline: [
    { label: 'detected', names: ['detected'] },
    { label: 'versions', names: ['versions'] },
  ],
  brief: ['invented', 'duplicated', 'sbom-identical', 'sbom-equivalent'],
  marks: { detected: 'miss', invented: 'invention', duplicated: 'invention' },
}
