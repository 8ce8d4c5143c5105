import { posix } from 'node:path'
import type { Also } from '../../../model/definition.js'
import type { Parser, Reference } from '../../contract.js'
import { lazy } from '../../toolchain.js'
import { findCompiler } from './compiler.js'
import { SCRIPT_CONVENTIONS } from './conventions.js'

export const TYPESCRIPT_KINDS = ['class', 'interface', 'type', 'enum', 'module', 'function', 'method']

export const TYPESCRIPT_ALSO: readonly Also[] = ['variable', 'field', 'enum-member', 'assigned']

interface ScriptLanguage extends Pick<Reference, 'language' | 'files' | 'kinds' | 'also'> {
  /** Those by which the compiler knows the language. A file with any other is read as if it had the first. */
  extensions: readonly string[]
}

/** A language that the TypeScript compiler parses. */
export function scriptReference({ extensions, ...language }: ScriptLanguage, tier: Parser['tier']): Reference {
  return {
    ...language,
    members: ['method'],
    comment: '// %s',
    unfinished: 'const total = add(first,',
    listsLocals: true,
    conventions: SCRIPT_CONVENTIONS,
    graph: async (context) => (await import('./graph/binder.js')).scriptBinder(tier, context),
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
          const added = extensions.includes(posix.extname(path)) ? '' : extensions[0]
          return parseScript(compiler, `/${posix.basename(path)}${added}`, source)
        },
      }
    },
  }
}
