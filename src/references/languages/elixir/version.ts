import { join } from 'node:path'
import { readCached, writeCached } from '../../../system/cache/store.js'
import type { RunContext } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { run } from '../../../system/process/run.js'
import { probe } from '../../toolchain.js'

/**
 * `--version` starts Erlang, which is slow but shows that Elixir can run. So it is asked once for each version and PATH.
 * After that `--short-version` will do, which the start script answers by itself.
 */
export async function elixirVersion(command: string, env: Record<string, string>, context: RunContext): Promise<string> {
  const { root: cwd, cacheDir, signal } = context
  const entry = join(cacheDir, 'helpers', `elixir-${digest([command, process.env.PATH])}`)
  const known = readCached<string>(entry)
  if (known) {
    // Whatever is wrong with it, the probe will say.
    const short = await run(command, ['--short-version'], { cwd, env, signal, timeout: 60_000 }).catch(() => undefined)
    if (short?.stdout.trim() === known) return known
  }
  const { version } = await probe(
    {
      commands: [command],
      args: ['--version'],
      env,
      version: /^Elixir (\d\S*)/m,
      range: '>=1.14',
      install: 'install Elixir 1.14 or later, for one with: apt-get install elixir',
    },
    context,
  )
  writeCached(entry, version)
  return version
}
