import { findPeer } from '../../../system/packages/peer.js'
import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { nodeHelper } from '../../toolchain.js'

/** HashiCorp's HCL parser, as WebAssembly. A resource's owner is its type. */
export function terraform(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.{tf,tofu}'] } = referenceOptions(options, 'terraform')
  return {
    language: 'terraform',
    files,
    kinds: ['resource', 'data', 'ephemeral', 'module', 'provider', 'variable', 'output', 'local', 'check'],
    members: ['resource', 'data', 'ephemeral'],
    comment: '# %s',
    async load({ root }) {
      const name = '@cdktf/hcl2json'
      const peer = findPeer(root, name, '0.21')
      const batch = nodeHelper('terraform/embedded.js', [await peer.resolve()], 2 * 1024 * 1024)
      return { name, version: peer.version, tier: 'own', note: 'it gives no lines', cacheKey: '', batch }
    },
  }
}
