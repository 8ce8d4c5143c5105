import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { findPeer } from '../../../system/packages/peer.js'
import type { Parser, Reference } from '../../contract.js'
import { type InterpreterOptions, interpreterOptions, nativeOrEmbedded } from '../../interpreter.js'
import { helperFile, nodeHelper } from '../../toolchain.js'
import { PYTHON_CONVENTIONS } from './conventions.js'
import { findPython } from './find.js'

const identity = { name: 'cpython', tier: 'own', cacheKey: '' } as const
const dumper = helperFile('python/dump.py')

/** CPython's `ast`: from PATH, or else from Pyodide. */
export function python(options: InterpreterOptions = {}): Reference {
  const { files = ['**/*.py'], ...chosen } = interpreterOptions(options, 'python')
  return {
    language: 'python',
    files,
    kinds: ['class', 'function', 'method', 'type'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member', 'assigned'],
    fold: 'NFKC',
    comment: '# %s',
    unfinished: 'total = add(first,',
    conventions: PYTHON_CONVENTIONS,
    graph: async (context) => (await import('./graph/binder.js')).pythonBinder(chosen, context),
    load: nativeOrEmbedded(chosen, native, embedded),
  }
}

async function native(named: string | undefined, context: RunContext): Promise<Parser> {
  const { command, flags, version } = await findPython(named, context)
  return { ...identity, version, batch: { command, args: [...flags, '-B', dumper] } }
}

async function embedded({ root }: RunContext): Promise<Parser> {
  const pyodide = findPeer(root, 'pyodide', '>=0.26')
  const lockFile = join(pyodide.folder, 'pyodide-lock.json')
  const lock = validate(
    z.object({ info: z.object({ python: z.string() }) }),
    JSON.parse(readFileSync(lockFile, 'utf8')),
    lockFile,
  )
  const batch = nodeHelper('python/embedded.js', [await pyodide.resolve(), dumper], 8 * 1024 * 1024)
  return { ...identity, version: lock.info.python, note: 'embedded, by Pyodide', cacheKey: pyodide.version, batch }
}
