import { findPeer } from '../../../system/packages/peer.js'
import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { nodeHelper } from '../../toolchain.js'

/** gdscript-analyzer, an independent parser of Godot 4's GDScript. A script's members belong to its `class_name`. */
export function gdscript(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.gd'] } = referenceOptions(options, 'gdscript')
  const members = ['function', 'signal', 'enum', 'constant', 'variable']
  return {
    language: 'gdscript',
    files,
    kinds: ['class', ...members],
    members,
    also: ['enum-member'],
    comment: '# %s',
    unfinished: 'var total = add(first,',
    conventions: { openEnded: true },
    async load({ root }) {
      const peer = findPeer(root, '@gdscript-analyzer/core', '^0.6.1')
      // In a process of its own: a deep expression overflows the native parser's stack.
      const batch = nodeHelper('gdscript/helper.js', [await peer.resolve()], 2 * 1024 * 1024)
      return {
        name: 'gdscript-analyzer',
        version: peer.version,
        tier: 'third-party',
        note: "not Godot's own parser; Godot 4 syntax only",
        cacheKey: '',
        batch,
      }
    },
  }
}
