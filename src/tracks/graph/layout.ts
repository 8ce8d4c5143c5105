import type { Layout } from '../layout.js'

export const graphLayout: Layout = {
  headline: [
    { label: 'calls', names: ['calls'] },
    { label: 'call-precision', names: ['call-precision'] },
  ],
  brief: ['definitions', 'calls', 'call-precision', 'unjudged', 'imports', 'inherits'],
  secondary: ['unjudged'],
  marks: {
    definitions: 'miss',
    calls: 'miss',
    constructions: 'miss',
    'top-level-calls': 'miss',
    'local-calls': 'miss',
    mentions: 'miss',
    recursion: 'miss',
    imports: 'miss',
    inherits: 'miss',
    'definition-precision': 'invention',
    'call-precision': 'invention',
    'false-self-edges': 'invention',
    'import-precision': 'invention',
    'inherit-precision': 'invention',
  },
}
