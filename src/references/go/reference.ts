import { join } from 'node:path'
import { run } from '../../system/process.js'
import type { Reference } from '../contract.js'
import { type CommandOptions, commandOptions } from '../options.js'
import { buildHelper, helperFile, probe } from '../toolchain.js'

const sources = [helperFile('go/dump.go'), helperFile('go/names.go')]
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

/** Go's own `go/parser`. */
export function go(options: CommandOptions = {}): Reference {
  const { files = ['**/*.go'], command: named = 'go' } = commandOptions(options, 'go')
  return {
    language: 'go',
    files,
    kinds: ['struct', 'interface', 'type', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field'],
    comment: '// %s',
    async load(context) {
      const install = 'install Go 1.18 or later, for one with: apt-get install golang-go'
      const { command, version } = await probe(
        { commands: [named], args: ['version'], env, version: /\bgo(\d+\.\d\S*)/, range: '>=1.18', install },
        context,
      )
      const built = await buildHelper({ language: 'go', files: sources, toolchain: [version] }, context, async (folder) => {
        await run(command, ['build', '-o', join(folder, program), ...sources], { cwd: context.root, env, signal: context.signal })
      })
      return { name: 'go', version, tier: 'own', cacheKey: '', batch: { command: join(built, program), args: [] } }
    },
  }
}
