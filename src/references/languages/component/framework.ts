import { findPeer, type Peer } from '../../../system/packages/peer.js'
import type { InProcess, Reference } from '../../contract.js'
import { lazy, nodeHelper } from '../../toolchain.js'
import { type Compiler, findCompiler } from '../typescript/compiler.js'
import { SCRIPT_CONVENTIONS } from '../typescript/conventions.js'
import { TYPESCRIPT_ALSO, TYPESCRIPT_KINDS } from '../typescript/script.js'

interface Framework extends Pick<Reference, 'language' | 'files' | 'comment'> {
  /** What a component declares besides the definitions in its scripts. */
  kinds: readonly string[]
  /** The parser's name, which keys floors. */
  name: string
  package: string
  range: string
}

/** How a framework's files are parsed: in this process, or by a helper that is given the compiler's URL and the root. */
type Parsing = { load(peer: Peer, typescript: Compiler): Promise<InProcess['parse']> } | { helper: string }

/** A component format. The framework's compiler splits a file, and TypeScript reads its scripts. */
export function componentReference(framework: Framework & Parsing): Reference {
  const { language, files, comment, kinds, name } = framework
  return {
    language,
    files,
    kinds: [...kinds, ...TYPESCRIPT_KINDS],
    members: ['method'],
    also: TYPESCRIPT_ALSO,
    ...(comment && { comment }),
    conventions: SCRIPT_CONVENTIONS,
    async load({ root }) {
      const peer = findPeer(root, framework.package, framework.range)
      const typescript = findCompiler(root)
      const identity = { name, version: peer.version, tier: 'own', cacheKey: typescript.version } as const
      if ('helper' in framework)
        return { ...identity, batch: nodeHelper(framework.helper, [await peer.resolve(), root], 2 * 1024 * 1024) }
      const load = lazy(async () => framework.load(peer, await typescript.load()))
      return { ...identity, parse: async (file) => (await load())(file) }
    },
  }
}
