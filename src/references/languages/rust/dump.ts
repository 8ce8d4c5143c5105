import { readFileSync } from 'node:fs'
import type { Parsed } from '../../contract.js'
import { serveBytes } from '../../serve.js'
import { parseRust, parseTogether } from './parse.js'

// Within a module the tree is printed deeper, which for a larger file costs more than a process of its own.
const SMALL_BYTES = 8 * 1024
const GROUP_FILES = 24

const [rustc = 'rustc'] = process.argv.slice(2)

/** The small files of the current group. One with no answer is parsed alone. */
let group = new Map<string, Parsed | undefined>()

await serveBytes(async (bytes, path, paths) => {
  if (bytes.length <= SMALL_BYTES && !group.has(path)) {
    const first = paths.indexOf(path)
    const files = paths.slice(first, first + GROUP_FILES).flatMap(readIfSmall)
    const answers = await parseTogether(
      rustc,
      files.map(({ source }) => source),
    )
    group = new Map(files.map((file, index) => [file.path, answers?.[index]]))
  }
  return group.get(path) ?? parseRust(rustc, bytes)
})

// A file that cannot be read is reported in its own turn.
function readIfSmall(path: string): { path: string; source: Buffer }[] {
  try {
    const source = readFileSync(path)
    return source.length <= SMALL_BYTES ? [{ path, source }] : []
  } catch {
    return []
  }
}
