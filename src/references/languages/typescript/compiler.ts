import type TypeScript from 'typescript'
import { isUnmeasured, Unmeasured } from '../../../model/errors.js'
import { findPeer, type Peer } from '../../../system/packages/peer.js'
import { addCommand } from '../../../system/packages/workspace.js'
import { lazy } from '../../toolchain.js'

export type Compiler = typeof TypeScript

/** The user's TypeScript 5 or 6. Version 7 has no in-process parser, so its users install version 6 beside it. */
export function findCompiler(root: string): { version: string; folder: string; load(): Promise<Compiler> } {
  const peer = compilerPackage(root)
  // By `require`: an `import` would first scan nine megabytes for export names.
  const load = lazy(async () => (await import('node:module')).createRequire(`${peer.folder}/`)('./') as Compiler)
  return { version: peer.version, folder: peer.folder, load }
}

function compilerPackage(root: string): Peer {
  try {
    return findPeer(root, 'typescript', '5 || 6')
  } catch (error) {
    if (!isUnmeasured(error)) throw error
    try {
      return wrappedCompiler(findPeer(root, '@typescript/typescript6', '6'))
    } catch {
      const found = installedVersion(root)
      const cause = found ? `typescript ${found} has no parser API that we can use` : 'typescript is not installed'
      throw new Unmeasured(`${cause}: ${addCommand(found ? '@typescript/typescript6' : 'typescript@6')}`)
    }
  }
}

function installedVersion(root: string): string | undefined {
  try {
    return findPeer(root, 'typescript', '*').version
  } catch {
    return undefined
  }
}

// The wrapper's own version is not the compiler's, which it depends on under an alias.
function wrappedCompiler(wrapper: Peer): Peer {
  try {
    return findPeer(wrapper.folder, '@typescript/old', '6')
  } catch {
    return findPeer(wrapper.folder, 'typescript', '6')
  }
}
