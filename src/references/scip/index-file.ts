import { constants, copyFileSync, existsSync, readlinkSync, realpathSync, rmSync, statSync } from 'node:fs'
import { basename, isAbsolute, join, resolve } from 'node:path'
import { scratchCopy, scratchEnvironment } from '../../corpus/scratch.js'
import { isUnmeasured, messageOf, RecallError, Unmeasured } from '../../model/errors.js'
import { sortedBy, sortedRecord } from '../../model/order.js'
import { cachedFolder } from '../../system/cache/store.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { digest, sha256OfFile } from '../../system/files/hash.js'
import { readTextIfPresent } from '../../system/files/text.js'
import { type TreeEntry, walkTree } from '../../system/files/tree.js'
import { addCommand } from '../../system/packages/workspace.js'
import { shownPath } from '../../system/paths.js'
import { temporaryFolder } from '../../system/process/cleanup.js'
import { findOnPath } from '../../system/process/find-program.js'
import { type Output, type RunOptions, run } from '../../system/process/run.js'
import { guardSearchPaths } from '../../system/process/search-paths.js'
import { completeCommand } from './indexers.js'
import { type IndexFile, readIndex } from './read.js'
import type { ScipReference } from './scip.js'

const OUTPUT = 'index.scip'
const INDEXER_MS = 3_600_000

/** Finds the index of a source. An indexer runs only when the source, the command, `env` or the indexer's version is new. */
export async function indexFile(
  reference: ScipReference,
  source: { name: string; root: string },
  context: RunContext,
  armPrograms?: string,
): Promise<IndexFile> {
  if ('file' in reference) {
    const path = resolve(context.root, reference.file)
    context.watch(path)
    return { path, name: `The index ${shownPath(context.root, path)}` }
  }
  const words = completeCommand(reference.run)
  const { env = {} } = reference
  const name = `The index that \`${reference.run.join(' ')}\` made of ${source.name}`
  // Two arms of a release may give the same version, and each has a folder of its own.
  const indexer = armPrograms ?? (await indexerIdentity(words, env, context))
  const key = digest([words, sortedRecord(Object.entries(env)), indexer, await treeIdentity(source.root, context)], 24)
  const folder = await cachedFolder(context.cacheDir, `scip/${key}`, async (staged) => {
    const scratch = await scratchCopy(source, context, { binFolder: armPrograms })
    try {
      context.progress(`indexing ${source.name}`)
      const written = await runIndexer(words, scratch.root, guardSearchPaths(scratch, context.root, env), context)
      copyFileSync(written, join(staged, OUTPUT), constants.COPYFILE_FICLONE)
    } finally {
      scratch.remove()
    }
    // An indexer can exit 0 on half an index, and that must not be kept.
    await readIndex({ path: join(staged, OUTPUT), name }, context.signal)
  })
  return { path: join(folder, OUTPUT), name }
}

async function runIndexer(words: string[], root: string, env: RunOptions['env'], context: RunContext): Promise<string> {
  const path = join(root, OUTPUT)
  // One that came with the source would pass for the indexer's work.
  rmSync(path, { force: true })
  await launch(words, { cwd: root, env, timeout: INDEXER_MS }, context)
  if (existsSync(path)) return path
  throw new RecallError(`\`${words.join(' ')}\` wrote no ${OUTPUT} in its working folder. Make that its output path.`)
}

async function launch([command = '', ...args]: string[], options: RunOptions, { root, signal }: RunContext): Promise<Output> {
  try {
    return await run(/[\\/]/.test(command) ? resolve(root, command) : command, args, { ...options, signal })
  } catch (error) {
    signal.throwIfAborted()
    if (isUnmeasured(error)) throw new Unmeasured(`${error.message}: ${howToInstall(command)}`)
    throw new RecallError(`The indexer failed: ${messageOf(error)}`)
  }
}

/** Its version, and the contents of any program or script that the command names. */
async function indexerIdentity(words: string[], env: Record<string, string>, context: RunContext): Promise<unknown[]> {
  // Behind a launcher such as npx, the first word's version is not the indexer's.
  const indexer = words.findIndex((word) => /^scip-|-analyzer/.test(basename(word)))
  const probe = [...words.slice(0, Math.max(indexer, 0) + 1), '--version']
  const scratch = temporaryFolder()
  try {
    const options = {
      cwd: scratch.path,
      env: { ...scratchEnvironment(scratch.path, context.root), ...env },
      reject: false,
      timeout: 60_000,
    }
    const version = manifestOf(words[0] ?? '', options.env) ?? (await launch(probe, options, context)).stdout
    const files = words
      .map((word, at) => (at === 0 && /[\\/]/.test(word) ? resolve(context.root, word) : word))
      .filter((word) => isAbsolute(word) && word !== process.execPath && statSync(word, { throwIfNoEntry: false })?.isFile())
    for (const file of files) context.watch(file)
    return [version, files.map(sha256OfFile)]
  } finally {
    scratch.remove()
  }
}

// These two load a whole compiler before they print the version that their manifest has.
function manifestOf(command: string, env: Record<string, string>): string | undefined {
  const program = ['scip-typescript', 'scip-python'].includes(command) && findOnPath(command, { ...process.env, ...env })
  const folder = program && /^.*[\\/]node_modules[\\/]@sourcegraph[\\/]scip-\w+(?=[\\/])/.exec(realpathSync(program))?.[0]
  return folder ? readTextIfPresent(join(folder, 'package.json')) : undefined
}

// The whole source, since settings and dependencies decide what a compiler sees.
async function treeIdentity(root: string, context: RunContext): Promise<string> {
  const leaveOut = ({ entry, absolutePath }: TreeEntry) =>
    entry.name === '.git' ||
    absolutePath === context.cacheDir ||
    /(^|[\\/])node_modules[\\/]\.(cache|vite)/.test(absolutePath.slice(root.length))
  const parts: unknown[] = []
  for (const item of sortedBy(walkTree(root, leaveOut), ({ path }) => path)) {
    await yieldToEventLoop(context.signal)
    parts.push(item.path, entryIdentity(item))
  }
  return digest(parts, 64)
}

function entryIdentity({ path, absolutePath, entry }: TreeEntry): unknown {
  try {
    if (!entry.isFile()) return entry.isSymbolicLink() && readlinkSync(absolutePath)
    // Installed packages are too many to read, and a new version shows in their manifests.
    const isInstalled = /(^|\/)node_modules\//.test(path) && entry.name !== 'package.json'
    return isInstalled ? statSync(absolutePath).size : sha256OfFile(absolutePath)
  } catch {
    return 'unreadable'
  }
}

function howToInstall(indexer: string): string {
  if (indexer === 'scip-typescript' || indexer === 'scip-python') return addCommand(`@sourcegraph/${indexer}`)
  return indexer === 'rust-analyzer' ? 'rustup component add rust-analyzer' : 'install the indexer'
}
