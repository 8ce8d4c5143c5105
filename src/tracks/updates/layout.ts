import type { Layout } from '../layout.js'

export const updatesLayout: Layout = {
  headline: [{ label: 'converged', names: ['converged'] }],
  brief: ['converged', 'unstable', 'time.update', 'time.clean'],
  marks: { converged: 'miss', unstable: 'position' },
}
