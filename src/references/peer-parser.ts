import { isUnmeasured, messageOf, Unmeasured } from '../model/errors.js'
import { findPeer, installCommand, type Peer } from '../system/packages/peer.js'
import type { InProcess, ParserIdentity, Reference } from './contract.js'
import { lazy } from './toolchain.js'

interface PeerParser<Package extends string> extends Pick<ParserIdentity, 'tier' | 'note'> {
  /** Optional peers and their ranges. The first names the parser and gives its version. */
  packages: Record<Package, string>
  /** Loads the packages, when the first file is not in the cache. */
  open(peers: Record<Package, Peer>): Promise<InProcess['parse']>
}

/** The `load` of a language whose parser is one or more optional packages, run in this process. */
export function peerParser<Package extends string>({ packages, open, ...identity }: PeerParser<Package>): Reference['load'] {
  return async ({ root }) => {
    const peers = findPeers(root, packages)
    const versions = Object.entries<Peer>(peers).map(([name, { version }]) => ({ name, version }))
    const [main = { name: '', version: '' }] = versions
    // Otherwise a damaged install would count as a crash on every file.
    const opened = lazy(() =>
      open(peers).catch((error) => {
        if (isUnmeasured(error)) throw error
        const install = installCommand(root, packages)
        throw new Unmeasured(`${main.name} ${main.version} does not load (${messageOf(error)}): ${install}`)
      }),
    )
    return { ...main, ...identity, cacheKey: JSON.stringify(versions), parse: async (file) => (await opened())(file) }
  }
}

// One command installs everything that is missing.
function findPeers<Package extends string>(root: string, packages: Record<Package, string>): Record<Package, Peer> {
  const found: Record<string, Peer> = {}
  const missing: Record<string, string> = {}
  const causes: string[] = []
  for (const [name, range] of Object.entries<string>(packages)) {
    try {
      found[name] = findPeer(root, name, range)
    } catch (error) {
      if (!isUnmeasured(error)) throw error
      missing[name] = range
      causes.push(error.message.replace(`: ${installCommand(root, { [name]: range })}`, ''))
    }
  }
  if (causes.length > 0) throw new Unmeasured(`${causes.join('; ')}: ${installCommand(root, missing)}`)
  return found as Record<Package, Peer>
}
