import { findPeer, type Peer } from '../../system/peer.js'
import type { Parsed, ParserInput, Reference } from '../contract.js'
import { lazy } from '../toolchain.js'
import { type Compiler, findCompiler } from '../typescript/compiler.js'
import { TYPESCRIPT_KINDS } from '../typescript/script.js'

export interface Framework extends Pick<Reference, 'language' | 'files' | 'comment'> {
  /** What a component declares besides the definitions in its scripts. */
  kinds: readonly string[]
  /** The parser's name, which keys floors. */
  name: string
  package: string
  range: string
  load(peer: Peer, typescript: Compiler): Promise<(file: ParserInput) => Parsed | Promise<Parsed>>
}

/** A component format. The framework's compiler splits a file, and TypeScript reads its scripts. */
export function componentReference({ language, files, comment, kinds, name, ...framework }: Framework): Reference {
  return {
    language,
    files,
    kinds: [...kinds, ...TYPESCRIPT_KINDS],
    members: ['method'],
    ...(comment && { comment }),
    async load({ root }) {
      const peer = findPeer(root, framework.package, framework.range)
      const typescript = findCompiler(root)
      const load = lazy(async () => framework.load(peer, await typescript.load()))
      return {
        name,
        version: peer.version,
        tier: 'own',
        cacheKey: typescript.version,
        parse: async (file) => (await load())(file),
      }
    },
  }
}
