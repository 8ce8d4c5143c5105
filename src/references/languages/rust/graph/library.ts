import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { cachedFolder } from '../../../../system/cache/store.js'
import { type RunContext, yieldToEventLoop } from '../../../../system/context.js'
import { digest, sha256OfFile } from '../../../../system/files/hash.js'
import { walkTree } from '../../../../system/files/tree.js'
import { adaptersVersion } from '../../../catalog.js'
import { abridge } from './abridge.js'
import { STANDARD_CRATES } from './crates.js'

/** The source of the standard library. */
export interface Library {
  folder: string
  /** The files of its crates, from that folder. */
  files: string[]
  hash: string
}

/** These two modules lie outside the crates' own folders. */
const NOT_ABRIDGED = /\b(arch|simd)\b/

export function readLibrary(folder: string): Library {
  const files = STANDARD_CRATES.flatMap((name) => [...walkTree(join(folder, name, 'src'), undefined, `${name}/src/`)])
    .flatMap(({ path }) => (path.endsWith('.rs') ? path : []))
    .sort()
  return { folder, files, hash: digest([files, files.map((file) => sha256OfFile(join(folder, file)))], 32) }
}

/** The folder of the library that binds these texts soonest. rust-analyzer parses all of it, and expands its macros, on each start. */
export async function libraryFor(texts: readonly string[], library: Library, context: RunContext): Promise<string> {
  if (texts.some((text) => NOT_ABRIDGED.test(text))) return library.folder
  return cachedFolder(context.cacheDir, `helpers/rust-library-${digest([adaptersVersion(), library.hash])}`, async (folder) => {
    context.progress("building the rust helper: the standard library's declarations")
    for (const file of library.files) {
      await yieldToEventLoop(context.signal)
      mkdirSync(dirname(join(folder, file)), { recursive: true })
      writeFileSync(join(folder, file), abridge(readFileSync(join(library.folder, file), 'utf8')))
    }
  })
}
