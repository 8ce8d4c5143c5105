import { posix } from 'node:path'
import type { Parser, Reference } from '../contract.js'
import { lazy } from '../toolchain.js'
import { findCompiler } from './compiler.js'

export const TYPESCRIPT_KINDS = ['class', 'interface', 'type', 'enum', 'module', 'function', 'method']

/** A language that the TypeScript compiler parses. */
export function scriptReference(language: Pick<Reference, 'language' | 'files' | 'kinds'>, tier: Parser['tier']): Reference {
  return {
    ...language,
    members: ['method'],
    comment: '// %s',
    async load({ root }) {
      const { version, load } = findCompiler(root)
      const open = lazy(() => Promise.all([load(), import('./definitions.js')]))
      return {
        name: 'typescript',
        version,
        tier,
        cacheKey: '',
        async parse({ path, source }) {
          const [compiler, { parseScript }] = await open()
          return parseScript(compiler, `/${posix.basename(path)}`, source)
        },
      }
    },
  }
}
