import type { RunContext } from '../../system/context.js'
import { probe } from '../toolchain.js'

// Isolated and without site packages, so that no module of the corpus or the project is imported.
const flags = ['-I', '-S']

/** A CPython to run a helper with, and the flags to run it under. */
export async function findPython(
  named: string | undefined,
  context: RunContext,
): Promise<{ command: string; flags: string[]; version: string }> {
  const script = 'import sys; print(sys.implementation.name, sys.version.split()[0]); print(sys.executable)'
  const { command, version, output } = await probe(
    {
      commands: named ? [named] : ['python3', 'python'],
      args: [...flags, '-X', 'utf8', '-c', script],
      version: /^cpython (\S+)/,
      range: '>=3.9',
      install: 'install CPython 3.9 or later',
    },
    context,
  )
  // The program itself starts far sooner than a version manager's shim.
  return { command: output.split(/\r?\n/)[1] || command, flags, version }
}
