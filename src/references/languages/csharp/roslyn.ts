import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Unmeasured } from '../../../model/errors.js'
import type { RunContext } from '../../../system/context.js'
import { run } from '../../../system/process/run.js'
import type { Parser } from '../../contract.js'
import type { Binder } from '../../graph/contract.js'
import { buildHelper, helperFiles, probe } from '../../toolchain.js'

const install = 'install the .NET SDK, version 8 or later (a runtime alone is not enough)'
const LIBRARIES = ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll']

const env = {
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_EnableDiagnostics: '0',
  // Needs no ICU, and gives the same messages everywhere.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
}

export async function roslynParser(named: string, context: RunContext): Promise<Parser> {
  const { version, command, helper } = await roslynHelper(named, context)
  const batch = { command, args: [helper], env, bytesPerProcess: 2 * 1024 * 1024 }
  return { name: 'roslyn', version, tier: 'own', cacheKey: '', batch }
}

export async function roslynBinder(named: string, context: RunContext): Promise<Binder> {
  const { version, command, helper } = await roslynHelper(named, context)
  // Calls are bound against the runtime's libraries.
  const runtimes = await run(command, ['--list-runtimes'], { cwd: context.root, env, signal: context.signal })
  const { runGraphHelper } = await import('../../graph/helper.js')
  return {
    name: 'roslyn',
    version,
    tier: 'own',
    inputs: ['**/*.cs', '**/*.csproj', '**/Directory.Build.{props,targets}'],
    cacheKey: runtimes.stdout,
    bind: (job) => runGraphHelper({ command, args: [helper, 'graph'], env }, job),
  }
}

// Builds the helper with the newest SDK's own compiler, which needs no project file and no NuGet.
async function roslynHelper(named: string, context: RunContext) {
  const files = helperFiles('csharp', '.cs')
  // The list is in ascending order.
  const newest = /(\d\S*) \[(.*)\]\s*$/
  const sdk = await probe({ commands: [named], args: ['--list-sdks'], env, version: newest, range: '>=8', install }, context)
  const { command } = sdk
  const roslyn = join(newest.exec(sdk.output)?.[2] ?? '', sdk.version, 'Roslyn', 'bincore')
  const csc = join(roslyn, 'csc.dll')
  const { version } = await probe(
    { commands: [command], args: [csc, '-version'], env, version: /^(\d+\.\d+\.\d+)/, install },
    context,
  )
  const built = await buildHelper({ language: 'csharp', files, toolchain: [sdk.version, version] }, context, async (folder) => {
    const options = { cwd: folder, env, signal: context.signal }
    const { stdout: runtimes } = await run(command, ['--list-runtimes'], options)
    for (const library of LIBRARIES) copyFileSync(join(roslyn, library), join(folder, library))
    copyFileSync(join(roslyn, 'csc.runtimeconfig.json'), join(folder, 'dump.runtimeconfig.json'))
    // In a file, since Windows limits the length of a command.
    const references = [...LIBRARIES, ...frameworkOf(sdk.version, runtimes)].map((path) => `-r:"${path}"`)
    writeFileSync(join(folder, 'references.rsp'), references.join('\n'))
    const args = [csc, '-nologo', '-noconfig', '-optimize', '-warn:0', '-out:dump.dll', '@references.rsp', ...files]
    const { exitCode, stdout, stderr } = await run(command, args, { ...options, reject: false })
    if (exitCode !== 0) throw new Error(`The .NET SDK ${sdk.version} could not build the C# helper: ${stdout}${stderr}`)
    rmSync(join(folder, 'references.rsp'))
  })
  return { version, command, helper: join(built, 'dump.dll') }
}

function frameworkOf(sdkVersion: string, runtimes: string): string[] {
  const major = Number.parseInt(sdkVersion, 10)
  const [, version, parent] =
    [...runtimes.matchAll(new RegExp(`^Microsoft\\.NETCore\\.App (${major}\\.\\S+) \\[(.*)\\]`, 'gm'))].at(-1) ?? []
  if (!version || !parent) throw new Unmeasured(`the .NET SDK ${sdkVersion} lacks its runtime: ${install}`)
  return readdirSync(join(parent, version))
    .filter((name) => /^(System\..*|netstandard\.)dll$/.test(name) && !name.includes('.Native.'))
    .map((name) => join(parent, version, name))
}
