import { posix } from 'node:path'
import type { Parser, Reference } from '../contract.js'
import { findCompiler } from './compiler.js'
import { parseScript } from './definitions.js'

export const TYPESCRIPT_KINDS = ['class', 'interface', 'type', 'enum', 'module', 'function', 'method']

/** A language that the TypeScript compiler parses. */
export function scriptReference(language: Pick<Reference, 'language' | 'files' | 'kinds'>, tier: Parser['tier']): Reference {
  return {
    ...language,
    members: ['method'],
    comment: '// %s',
    async load({ root }) {
      const { version, load } = findCompiler(root)
      return {
        name: 'typescript',
        version,
        tier,
        cacheKey: '',
        parse: async ({ path, source }) => parseScript(await load(), `/${posix.basename(path)}`, source),
      }
    },
  }
}
