import { packageFile } from '../../system/paths.js'
import { findPeer } from '../../system/peer.js'
import type { Reference } from '../contract.js'

/** HashiCorp's HCL parser, as WebAssembly. A resource's owner is its type. */
export function terraform(): Reference {
  return {
    language: 'terraform',
    files: ['**/*.{tf,tofu}'],
    kinds: ['resource', 'data', 'ephemeral', 'module', 'provider', 'variable', 'output', 'local', 'check'],
    members: ['resource', 'data', 'ephemeral'],
    comment: '# %s',
    async load({ root }) {
      const name = '@cdktf/hcl2json'
      const peer = findPeer(root, name, '0.21')
      const args = [packageFile('dist/references/terraform/embedded.js'), await peer.resolve()]
      const batch = { command: process.execPath, args, bytesPerProcess: 2 * 1024 * 1024 }
      return { name, version: peer.version, tier: 'own', note: 'it gives no lines', cacheKey: '', batch }
    },
  }
}
