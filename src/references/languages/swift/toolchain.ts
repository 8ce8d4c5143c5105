import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Unmeasured } from '../../../model/errors.js'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { digest } from '../../../system/files/hash.js'
import { run } from '../../../system/process/run.js'
import { buildHelper, helperFile, probe } from '../../toolchain.js'

export const INSTALL =
  'install Swift 6 or later: Xcode 16, a toolchain from swift.org, or on Debian 13: apt-get install swiftlang'
const LIBRARIES = ['SwiftSyntax', 'SwiftParser', 'SwiftParserDiagnostics', 'SwiftDiagnostics']

const targetSchema = z.object({ compilerVersion: z.string(), paths: z.object({ runtimeResourcePath: z.string() }) })

export interface Toolchain {
  /** Its `swiftc`. */
  command: string
  version: string
  /** The whole of its version line, which tells builds apart. */
  compilerVersion: string
  /** Its `lib/swift` folder. */
  resources: string
}

export async function findSwift(named: string, context: RunContext): Promise<Toolchain> {
  const ask = (...args: string[]) =>
    probe({ commands: [named], args, version: /\bSwift version (\d[^\s"]*)/, range: '>=6', install: INSTALL }, context)
  // The driver would start the front end four times. A wrapper that adds flags of its own can reach only the driver.
  const { command, version, stdout } = await ask('-frontend', '-print-target-info').catch(() => ask('-print-target-info'))
  const { compilerVersion, paths } = validate(targetSchema, JSON.parse(stdout), `The output of ${command} -print-target-info`)
  return { command, version, compilerVersion, resources: paths.runtimeResourcePath }
}

/** Compiles a helper against the toolchain's SwiftSyntax, and returns the program. `sources` start at the folder of the languages. */
export async function buildProgram(toolchain: Toolchain, sources: string[], context: RunContext): Promise<string> {
  const { command, version, compilerVersion, resources } = toolchain
  // On Linux and in Xcode alike, the libraries that macros are built on are in lib/swift/host.
  const host = join(resources, 'host')
  const missing = LIBRARIES.find((library) => !existsSync(join(host, `${library}.swiftmodule`)))
  if (missing) throw new Unmeasured(`Swift ${version} has no ${missing} in ${host}: ${INSTALL}`)

  const files = sources.map(helperFile)
  const built = await buildHelper({ language: 'swift', files, toolchain: [compilerVersion, host] }, context, async (folder) => {
    const linking = ['-L', host, ...LIBRARIES.map((library) => `-l${library}`), '-Xlinker', '-rpath', '-Xlinker', host]
    const args = [
      ...files,
      '-wmo',
      '-o',
      join(folder, 'helper'),
      '-module-cache-path',
      moduleCache(toolchain, context),
      '-I',
      host,
    ]
    await run(command, [...args, ...linking], { cwd: context.root, signal: context.signal })
  })
  return join(built, 'helper')
}

/** Where the compiler keeps the system's modules, which take it seconds to read for the first time. */
export function moduleCache({ compilerVersion, resources }: Toolchain, { cacheDir }: RunContext): string {
  return join(cacheDir, 'helpers', `swift-modules-${digest([compilerVersion, resources, cacheDir])}`)
}
