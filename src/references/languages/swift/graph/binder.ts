import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Unmeasured } from '../../../../model/errors.js'
import type { RunContext } from '../../../../system/context.js'
import type { Binder, BindJob } from '../../../graph/contract.js'
import { type Copy, withCopy } from '../../../graph/copy.js'
import { buildProgram, findSwift, INSTALL, moduleCache } from '../toolchain.js'
import { bindFiles } from './bind-files.js'
import { type Compiler, indexModules } from './compile.js'
import { findModules, type Module } from './modules.js'
import { readSyntax } from './syntax.js'

const HELPER = ['main', 'FileSyntax', 'IndexStore'].map((name) => `swift/graph/${name}.swift`)
const INDEX_LIBRARY = process.platform === 'darwin' ? 'libIndexStore.dylib' : 'libIndexStore.so'

/** SwiftSyntax finds the sites, and the compiler's index says what each name means. */
export async function swiftBinder(named: string, context: RunContext): Promise<Binder> {
  const toolchain = await findSwift(named, context)
  const indexLibrary = join(toolchain.resources, '..', INDEX_LIBRARY)
  if (!existsSync(indexLibrary)) throw new Unmeasured(`Swift ${toolchain.version} has no ${indexLibrary}: ${INSTALL}`)
  return {
    // Each platform has its own `#if` branches and libraries, and so its own floors.
    name: process.platform === 'darwin' ? 'apple-swift' : 'swift',
    version: toolchain.version,
    tier: 'own',
    note: "code is read for this machine's platform",
    inputs: ['**/*.swift'],
    cacheKey: toolchain.compilerVersion,
    async bind(job) {
      const helper = await buildProgram(toolchain, HELPER, job.context)
      const compiler = { swiftc: toolchain.command, moduleCache: moduleCache(toolchain, job.context), helper, indexLibrary }
      return withCopy(job, (copy) => bind(job, copy, compiler))
    },
  }
}

async function bind(job: BindJob, copy: Copy, compiler: Compiler): Promise<unknown[]> {
  const selected = new Set(job.files)
  const modules = await findModules(job, (files) => readSyntax(compiler.helper, files, copy))
  const isWanted = (module: Module) => module.files.some(({ file }) => selected.has(file))
  job.context.progress(`swiftc is checking ${modules.map(({ name }) => name).join(', ')}`)
  const index = await indexModules(modules, isWanted, compiler, copy)
  const rejected = modules.flatMap(({ files }) =>
    files.flatMap(({ file, error }) => (error && selected.has(file) ? { file, error } : [])),
  )
  return [...rejected, ...bindFiles(modules, index, ({ file, error }) => selected.has(file) && !error)]
}
