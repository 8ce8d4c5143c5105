import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import glob from 'fast-glob'
import { messageOf, RecallError, Unmeasured } from '../../../../model/errors.js'
import { run } from '../../../../system/process/run.js'
import type { Copy } from '../../../graph/copy.js'
import { INSTALL } from '../toolchain.js'
import type { Module } from './modules.js'
import type { FileSyntax } from './syntax.js'

/** A name, as the compiler's index has it. */
export interface Occurrence {
  /** The same for every mention of one declaration. */
  usr: string
  /** These two have the numbers of indexstore.h. */
  kind: number
  roles: number
  line: number
  /** From 1, in bytes. */
  column: number
  overrides: string[]
  parent?: string
}

export interface Compiler {
  swiftc: string
  moduleCache: string
  helper: string
  indexLibrary: string
}

// It writes no code. It goes on after an error, as with a dependency missing there are many.
const FLAGS = [
  ...['-wmo', '-suppress-warnings', '-enable-testing', '-enable-bare-slash-regex', '-DSWIFT_PACKAGE', '-package-name', 'source'],
  ...['-diagnostic-style=llvm', '-Xfrontend', '-experimental-allow-module-with-compiler-errors'],
]
const INDEXING = [
  '-typecheck',
  '-index-store-path',
  'index',
  '-index-ignore-system-modules',
  '-Xfrontend',
  '-index-include-locals',
]
const DECLARING = ['-emit-module', '-Xfrontend', '-experimental-skip-all-function-bodies']
const MISSING_MODULE = /error: no such module '([^'.]+)/g

/** Type-checks the wanted modules, and returns the occurrences in their files. Of the others, it reads only declarations. */
export async function indexModules(
  modules: readonly Module[],
  isWanted: (module: Module) => boolean,
  compiler: Compiler,
  copy: Copy,
): Promise<Map<string, Occurrence[]>> {
  const built = join(copy.scratch, 'modules')
  const index = new Map<string, Occurrence[]>()
  const missing = new Set<string>()
  for (const module of modules) {
    const folder = join(built, module.name)
    mkdirSync(folder, { recursive: true })
    // No two files of a module may have one name, and only main.swift may have statements at its top.
    const main = module.files.find(({ file }) => basename(file) === 'main.swift')
    const inputs = new Map(module.files.map((each, at) => [each === main ? 'main.swift' : `${at}.swift`, each]))
    writeFileSync(join(folder, 'files'), [...inputs.keys()].join('\n'))
    const common = [...FLAGS, '-I', built, '-module-cache-path', compiler.moduleCache, '-module-name', module.name, '@files']
    // An import that it cannot find stops it, so it is asked again without them.
    const compile = async (action: string[]): Promise<string> => {
      const known = missing.size
      for (const [name, each] of inputs) writeFileSync(join(folder, name), withoutImports(each, missing))
      const errors = await runCompiler(compiler.swiftc, [...action, ...common], folder, copy.signal)
      for (const [, name = ''] of errors.matchAll(MISSING_MODULE)) missing.add(name)
      if (missing.size === known) return errors
      rmSync(join(folder, 'index'), { recursive: true, force: true })
      return compile(action)
    }
    if (modules.some(({ needs }) => needs.includes(module))) await compile([...DECLARING, '-o', `${folder}.swiftmodule`])
    if (!isWanted(module)) continue
    const errors = await compile(INDEXING)
    const records = await readStore(join(folder, 'index'), compiler, copy.signal)
    for (const [name, { file, items, error }] of inputs) {
      index.set(file, records.get(name) ?? [])
      if (!records.has(name) && items.length > 0 && !error) throw stopped(module.name, errors.slice(-1000))
    }
  }
  return index
}

function stopped(module: string, why: string): RecallError {
  return new RecallError(
    `swiftc did not finish the module ${module}: ${why.trim()}\nAdd that module to the source's \`exclude\`.`,
  )
}

// A store has a record for each file, named as `3.swift-2KBDZ`. Its own list of them names only one, where no code is written.
async function readStore(
  store: string,
  { helper, indexLibrary }: Compiler,
  signal: AbortSignal,
): Promise<Map<string, Occurrence[]>> {
  const records = (await glob('*/records/*/*', { cwd: store })).map((path) => basename(path))
  if (records.length === 0) return new Map()
  const { stdout } = await run(helper, [indexLibrary, store], { input: records.join('\0'), signal })
  const lines = stdout.split('\n')
  return new Map(records.map((record, at) => [record.replace(/-\w+$/, ''), JSON.parse(lines[at] ?? '')]))
}

/** Returns its errors. */
async function runCompiler(swiftc: string, args: string[], cwd: string, signal: AbortSignal): Promise<string> {
  const { stderr } = await run(swiftc, args, { cwd, signal, reject: false }).catch((error) => {
    throw stopped(basename(cwd), messageOf(error))
  })
  if (/unable to load standard library/.test(stderr)) throw new Unmeasured(`swiftc cannot load its standard library: ${INSTALL}`)
  return stderr
}

function withoutImports({ text, imports }: FileSyntax, modules: ReadonlySet<string>): Buffer {
  const bytes = Buffer.from(text)
  for (const { start, end } of imports.filter(({ module }) => modules.has(module))) {
    for (let at = start; at < end; at += 1) if (bytes[at] !== 0x0a) bytes[at] = 0x20
  }
  return bytes
}
