import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Unmeasured } from '../../../model/errors.js'
import type { RunContext } from '../../../system/context.js'
import { run } from '../../../system/process/run.js'
import { definitionsIn, type Parser, type Reference } from '../../contract.js'
import { type CommandOptions, commandOptions } from '../../options.js'
import { nodeHelper, probe } from '../../toolchain.js'
import { RUST_CONVENTIONS } from './conventions.js'

// Otherwise rustup downloads the toolchain that a project names.
const env = { RUSTUP_AUTO_INSTALL: '0' }

const CANARY = 'mod a { pub struct B { e: u8 } impl C for B { fn d() {} } enum F { G } const H: u8 = 1; }'
const CANARY_DEFINES = 'module a, struct a.B, field a.B.e, method a.B.d, enum a.F, enum-member a.F.G, variable a.H'

/** The parser of rustc, before macros are expanded. */
export function rust(options: CommandOptions = {}): Reference {
  const { files = ['**/*.rs'], command = 'rustc' } = commandOptions(options, 'rust')
  return {
    language: 'rust',
    files,
    kinds: ['struct', 'enum', 'union', 'trait', 'type', 'module', 'macro', 'function', 'method'],
    members: ['method'],
    also: ['variable', 'field', 'enum-member'],
    comment: '// %s',
    unfinished: 'const TOTAL: u32 = add(FIRST,',
    listsLocals: true,
    conventions: RUST_CONVENTIONS,
    load: (context) => load(command, context),
    graph: async (context) => (await import('./graph/binder.js')).rustBinder(command, context),
  }
}

async function load(named: string, context: RunContext): Promise<Parser> {
  const { root, signal } = context
  const install = 'install Rust 1.85 or later, for one with: rustup toolchain install stable'
  const { command, version } = await probe(
    { commands: [named], args: ['--version'], env, version: /^rustc (\S+)/, range: '>=1.85', install },
    context,
  )
  // It starts many times, and the program itself starts sooner than rustup's proxy.
  const { stdout: sysroot } = await run(command, ['--print', 'sysroot'], { cwd: root, env, signal })
  const direct = join(sysroot.trim(), 'bin', process.platform === 'win32' ? 'rustc.exe' : 'rustc')
  const rustc = existsSync(direct) ? direct : command
  // The tree is debug output with no promise of stability. A release that changes it must not look like empty files.
  const canary = await (await import('./parse.js')).parseRust(rustc, Buffer.from(CANARY), signal)
  const defines = definitionsIn(canary)?.map(({ kind, owner, name }) => `${kind} ${owner ? `${owner}.` : ''}${name}`)
  if (defines?.join(', ') !== CANARY_DEFINES) {
    throw new Unmeasured(`rustc ${version} prints its syntax tree in a form that we cannot read: rustup toolchain install 1.95`)
  }
  return {
    name: 'rustc',
    version,
    tier: 'own',
    note: 'items inside macro calls are not read',
    cacheKey: '',
    batch: nodeHelper('rust/dump.js', [rustc], 64 * 1024),
  }
}
