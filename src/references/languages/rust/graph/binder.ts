import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Unmeasured } from '../../../../model/errors.js'
import type { RunContext } from '../../../../system/context.js'
import { temporaryFolder } from '../../../../system/process/cleanup.js'
import type { Binder, BindJob, RejectedFile } from '../../../graph/contract.js'
import { type Copy, withCopy } from '../../../graph/copy.js'
import { probe, programPath } from '../../../toolchain.js'
import { type Analyzer, startAnalyzer } from './analyzer.js'
import { bindFiles } from './bind-files.js'
import { ENV, findCrates, standardCrates } from './crates.js'
import { type Library, libraryFor, readLibrary } from './library.js'
import { type FileSyntax, readSyntax } from './syntax.js'
import { firstError } from './tree.js'

const INSTALL = 'install Rust 1.88 or later with its analyzer, for one with: rustup component add rust-analyzer rust-src'
const ADD_SOURCE = 'run `rustup component add rust-src`, or point RUST_SRC_PATH at its `library` folder'

// Only the standard library can say what `pop` is called on.
const CANARY = 'fn canary() { Some(Vec::<u8>::new()).unwrap().pop(); }'

/** rust-analyzer's parser finds the sites, and its type inference says what each name means. */
export async function rustBinder(rustc: string, context: RunContext): Promise<Binder> {
  const { version, library } = await findToolchain(rustc, context)
  return {
    name: 'rust-analyzer',
    version,
    tier: 'de-facto',
    note: 'items that a macro makes are not read',
    inputs: ['**/*.rs', '**/Cargo.toml'],
    cacheKey: library.hash,
    bind: (job) => withCopy(job, (copy) => bind(job, copy, library)),
  }
}

// In an empty folder, since rustup runs whatever toolchain a rust-toolchain.toml names, and the project may be the corpus.
async function findToolchain(rustc: string, context: RunContext): Promise<{ version: string; library: Library }> {
  const empty = temporaryFolder()
  const ask = (command: string, args: string[], version: RegExp, range?: string) =>
    probe({ commands: [command], args, env: ENV, version, range, install: INSTALL }, { ...context, root: empty.path })
  try {
    const [analyzer, sysroot] = await Promise.all([
      // Its own releases count 0.3.x, and those that come with Rust have Rust's number.
      ask('rust-analyzer', ['--version'], /^rust-analyzer (\d\S*)/m, '>=1.88 || ^0.3.2500 || ^0.4.2500'),
      ask(programPath(context.root, rustc), ['--print', 'sysroot'], /^(.+)$/m),
      ask('cargo', ['--version'], /^cargo (\d\S*)/m),
    ])
    const library = process.env.RUST_SRC_PATH || join(sysroot.version, 'lib', 'rustlib', 'src', 'rust', 'library')
    if (!standardCrates(library).every(({ root_module }) => existsSync(root_module))) {
      throw new Unmeasured(`the source of Rust's standard library is not in ${library}: ${ADD_SOURCE}`)
    }
    return { version: analyzer.version, library: readLibrary(library) }
  } finally {
    empty.remove()
  }
}

async function bind(job: BindJob, copy: Copy, library: Library): Promise<unknown[]> {
  const canary = join(job.root, 'vitest-recall-canary.rs')
  copy.write(canary, CANARY)
  const folder = await libraryFor([...job.files, ...job.others].map(copy.textOf), library, job.context)
  const analyzer = await startAnalyzer(copy, folder, await findCrates(job, copy, canary))
  try {
    const [pop] = await analyzer.meaningOf({ file: canary, line: 1, column: CANARY.indexOf('pop') })
    if (!pop) throw new Unmeasured(`rust-analyzer cannot read the standard library in ${library.folder}: ${ADD_SOURCE}`)
    const { parsed, rejected } = await parse(job, copy, analyzer)
    job.context.progress(`rust-analyzer is binding the names in ${parsed.length} files`)
    return [...rejected, ...(await bindFiles(parsed, analyzer.answer))]
  } finally {
    await analyzer.close()
  }
}

async function parse({ files }: BindJob, copy: Copy, analyzer: Analyzer) {
  const parsed: FileSyntax[] = []
  const rejected: RejectedFile[] = []
  for (const file of files) {
    const tree = await analyzer.treeOf(file, copy.textOf(file))
    const error = firstError(tree)
    if (error) rejected.push({ file, error: `line ${error}: this is not Rust's syntax` })
    else parsed.push(readSyntax(file, tree))
  }
  return { parsed, rejected }
}
