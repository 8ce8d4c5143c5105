import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Definition, perFile, perRepo } from 'vitest-recall'

/** Turns SigMap's signature lines into definitions. */
export type ReadLines = (lines: string[]) => Definition[]

/** For an extractor whose lines do not say whether a name is defined or only used. */
type ReadWithSource = (lines: string[], source: string) => Definition[]

type Arm = { folder: string } | undefined

const require = createRequire(import.meta.url)
const installed = fileURLToPath(new URL('../../../node_modules/sigmap', import.meta.url))

function folderOf(arm: Arm): string {
  return arm?.folder ?? installed
}

/** By absolute path, since the package's `exports` hide its modules. */
export function sigmapModule<Module>(path: string, arm?: Arm): Module {
  return require(join(folderOf(arm), path))
}

export function sigmapBin(arm?: Arm): string {
  return join(folderOf(arm), 'gen-context.js')
}

/** One of SigMap's extractors. Given the file's path too, the Python one uses its AST tier. */
export function sigmapExtractor(language: string, read: ReadLines | ReadWithSource, { withPath = false } = {}) {
  return perFile(({ source, absolutePath, arm }) => {
    const { extract } = sigmapModule<{ extract(source: string, path?: string): string[] }>(`src/extractors/${language}`, arm)
    return read(extract(source, withPath ? absolutePath : undefined), source)
  })
}

/** The index that a first run of SigMap writes, with no configuration. */
export function sigmapIndex(read: ReadLines) {
  return perRepo(async ({ root, exec, arm }) => {
    // 8.49.2 never starts python3 for its index. An empty PATH keeps a later version's the same on every machine too.
    await exec(process.execPath, [sigmapBin(arm)], { env: { PATH: '' } })
    const { files }: { files: Record<string, string[]> } = JSON.parse(
      readFileSync(join(root, '.context', 'sig-index.json'), 'utf8'),
    )
    return Object.fromEntries(Object.entries(files).map(([path, lines]) => [path, read(lines)]))
  })
}
