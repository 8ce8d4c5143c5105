import { findPeer } from '../../system/peer.js'
import type { Reference } from '../contract.js'
import { lazy } from '../toolchain.js'

type Analyzer = typeof import('@gdscript-analyzer/core')

/** gdscript-analyzer, an independent parser of Godot 4's GDScript. A script's members belong to its `class_name`. */
export function gdscript(): Reference {
  const members = ['function', 'signal', 'enum', 'constant', 'variable']
  return {
    language: 'gdscript',
    files: ['**/*.gd'],
    kinds: ['class', ...members],
    members,
    comment: '# %s',
    async load({ root }) {
      const peer = findPeer(root, '@gdscript-analyzer/core', '^0.6.1')
      const load = lazy(() => Promise.all([peer.load<{ default: Analyzer }>(), import('./definitions.js')]))
      return {
        name: 'gdscript-analyzer',
        version: peer.version,
        tier: 'third-party',
        note: "not Godot's own parser; Godot 4 syntax only",
        cacheKey: '',
        async parse({ source }) {
          const [analyzer, { parseGdscript }] = await load()
          return parseGdscript(new analyzer.default.AnalysisHandle(), source)
        },
      }
    },
  }
}
