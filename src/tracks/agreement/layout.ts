import type { Layout } from '../layout.js'

export const agreementLayout: Layout = {
  headline: [{ label: 'agrees', names: ['agrees'] }],
  brief: ['agrees.definitions', 'agrees.calls', 'agrees.imports', 'agrees.inherits'],
  marks: { agrees: 'miss' },
}
