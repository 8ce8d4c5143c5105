import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Unmeasured } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { run } from '../../system/process.js'
import type { Parser } from '../contract.js'
import { buildHelper, helperFile, probe } from '../toolchain.js'

const INSTALL = 'install Swift 6 or later: Xcode 16, a toolchain from swift.org, or on Debian 13: apt-get install swiftlang'
const LIBRARIES = ['SwiftSyntax', 'SwiftParser', 'SwiftParserDiagnostics', 'SwiftDiagnostics']

const targetSchema = z.object({ compilerVersion: z.string(), paths: z.object({ runtimeResourcePath: z.string() }) })

/** Finds the toolchain's SwiftSyntax, and compiles the helper against it. */
export async function loadSwift(named: string, context: RunContext): Promise<Parser> {
  const { root: cwd, signal } = context
  const { command, version, stdout } = await probe(
    { commands: [named], args: ['-print-target-info'], version: /\bSwift version (\d[^\s"]*)/, range: '>=6', install: INSTALL },
    context,
  )
  const { compilerVersion, paths } = validate(targetSchema, JSON.parse(stdout), `The output of ${command} -print-target-info`)
  // On Linux and in Xcode alike, the libraries that macros are built on are in lib/swift/host.
  const host = join(paths.runtimeResourcePath, 'host')
  const missing = LIBRARIES.find((library) => !existsSync(join(host, `${library}.swiftmodule`)))
  if (missing) throw new Unmeasured(`Swift ${version} has no ${missing} in ${host}: ${INSTALL}`)

  const dumper = helperFile('swift/dump.swift')
  const helper = { language: 'swift', files: [dumper], toolchain: [compilerVersion, host] }
  const built = await buildHelper(helper, context, async (folder) => {
    const modules = join(folder, 'modules')
    const linking = ['-L', host, ...LIBRARIES.map((library) => `-l${library}`), '-Xlinker', '-rpath', '-Xlinker', host]
    await run(command, [dumper, '-o', join(folder, 'dump'), '-module-cache-path', modules, '-I', host, ...linking], {
      cwd,
      signal,
    })
    rmSync(modules, { recursive: true, force: true })
  })
  return {
    name: 'swift-syntax',
    version,
    tier: 'own',
    cacheKey: compilerVersion,
    batch: { command: join(built, 'dump'), args: [] },
  }
}
