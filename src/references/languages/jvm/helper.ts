import { delimiter } from 'node:path'
import type { RunContext } from '../../../system/context.js'
import { run } from '../../../system/process/run.js'
import type { Batch } from '../../contract.js'
import { buildHelper, helperFiles, probe } from '../../toolchain.js'

interface JvmHelper {
  /** The folder that holds its Java files. */
  language: string
  /** The class to run, if it is not `Dump`. */
  main?: string
  command: string | undefined
  library?: { jar: string; version: string }
}

// The compiler as a module of `java`, so that one command names both and a bare runtime is told from a JDK.
const javac = ['-m', 'jdk.compiler/com.sun.tools.javac.Main']
// A short run gains nothing from the optimising compiler, and long expressions nest deeply.
const tuning = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Xss256m']
// On Linux the locale decides how Java encodes paths.
const env: Batch['env'] = process.platform === 'linux' ? { LC_ALL: 'C.UTF-8' } : {}

/** Finds a JDK and compiles a language's helper with it. `version` is the JDK's. */
export async function jvmHelper(
  { language, main = 'Dump', command: named = 'java', library }: JvmHelper,
  context: RunContext,
): Promise<{ version: string; batch: Batch }> {
  const install = 'install JDK 17 or later (a runtime alone is not enough), for one with: apt-get install default-jdk-headless'
  const { command, version } = await probe(
    { commands: [named], args: [...tuning, ...javac, '--version'], env, version: /^javac (\d\S*)/m, range: '>=17', install },
    context,
  )
  const files = [...helperFiles('jvm', '.java'), ...helperFiles(language, '.java')]
  const classPath = (folder: string) => ['-cp', library ? folder + delimiter + library.jar : folder]
  const built = await buildHelper({ language, files, toolchain: [version, library?.version ?? ''] }, context, async (folder) => {
    const args = [...tuning, ...javac, '-proc:none', ...classPath(folder), '-d', folder, ...files]
    await run(command, args, { cwd: context.root, env, signal: context.signal })
  })
  return { version, batch: { command, args: [...tuning, ...classPath(built), main], env, bytesPerProcess: 4 * 1024 * 1024 } }
}
