import type { Layout } from '../layout.js'

export const resolutionLayout: Layout = {
  headline: [
    { label: 'resolved', names: ['resolved'] },
    { label: 'top-1', names: ['top-1'] },
  ],
  brief: ['resolved', 'comparable', 'top-1', 'bound-external', 'bound-local'],
  marks: {
    resolved: 'miss',
    'candidate-recall': 'miss',
    definitions: 'miss',
    'bound-external': 'invention',
    'bound-local': 'invention',
  },
}
