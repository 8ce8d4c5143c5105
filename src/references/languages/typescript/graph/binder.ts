import type { RunContext } from '../../../../system/context.js'
import { packageFile } from '../../../../system/paths.js'
import type { Binder } from '../../../graph/contract.js'
import { runGraphHelper } from '../../../graph/helper.js'
import { findCompiler } from '../compiler.js'

/** The TypeScript checker. It runs in a process of its own, which can be cancelled and gives its memory back. */
export function scriptBinder(tier: Binder['tier'], { root }: RunContext): Binder {
  const { version, folder } = findCompiler(root)
  const helper = { command: process.execPath, args: [packageFile('dist/references/languages/typescript/graph/dump.js'), folder] }
  return {
    name: 'typescript',
    version,
    tier,
    // A tsconfig can extend a JSON file of any name.
    inputs: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,json}'],
    cacheKey: '',
    bind: (job) => runGraphHelper(helper, job),
  }
}
