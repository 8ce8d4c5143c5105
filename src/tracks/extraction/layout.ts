import type { Layout } from '../layout.js'

export const extractionLayout: Layout = {
  headline: [
    { label: 'recall', names: ['recall-all', 'recall'] },
    { label: 'precision', names: ['precision'] },
  ],
  brief: ['recall', 'recall-all', 'precision'],
  coverage: 'files',
  secondary: ['files', 'recall-all', 'owner', 'same-code'],
  marks: {
    recall: 'miss',
    'recall-all': 'miss',
    precision: 'invention',
    duplicates: 'invention',
    lines: 'position',
    spans: 'position',
    parameters: 'position',
    visibility: 'position',
  },
}
