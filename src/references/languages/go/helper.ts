import { join } from 'node:path'
import type { RunContext } from '../../../system/context.js'
import { run } from '../../../system/process/run.js'
import type { Parser } from '../../contract.js'
import type { Binder } from '../../graph/contract.js'
import { buildHelper, helperFiles, probe } from '../../toolchain.js'

const install = 'install Go 1.18 or later, for one with: apt-get install golang-go'
const program = process.platform === 'win32' ? 'dump.exe' : 'dump'

// The helper is built for this machine, whatever the project's settings, and nothing is downloaded.
const env = {
  GOTOOLCHAIN: 'local',
  GOPROXY: 'off',
  GO111MODULE: 'off',
  GOENV: 'off',
  GOFLAGS: '',
  GOOS: '',
  GOARCH: '',
  CGO_ENABLED: '0',
}

export async function goParser(named: string, context: RunContext): Promise<Parser> {
  const { version, helper } = await goHelper(named, context)
  return { name: 'go', version, tier: 'own', cacheKey: '', batch: { command: helper, args: [] } }
}

export async function goBinder(named: string, context: RunContext): Promise<Binder> {
  const { command, version, helper } = await goHelper(named, context)
  const goroot = (await run(command, ['env', 'GOROOT'], { cwd: context.root, env, signal: context.signal })).stdout.trim()
  const { runGraphHelper } = await import('../../graph/helper.js')
  return {
    name: 'go',
    version,
    tier: 'own',
    inputs: ['**/*.go', '**/go.mod'],
    cacheKey: goroot,
    bind: (job) => runGraphHelper({ command: helper, args: [goroot] }, job),
  }
}

async function goHelper(named: string, context: RunContext) {
  const { command, version } = await probe(
    { commands: [named], args: ['version'], env, version: /\bgo(\d+\.\d\S*)/, range: '>=1.18', install },
    context,
  )
  const files = helperFiles('go', '.go')
  const built = await buildHelper({ language: 'go', files, toolchain: [version] }, context, async (folder) => {
    await run(command, ['build', '-o', join(folder, program), ...files], { cwd: context.root, env, signal: context.signal })
  })
  return { command, version, helper: join(built, program) }
}
