import { existsSync, readFileSync } from 'node:fs'
import { digest, sha256 } from '../system/hash.js'
import { packageFile } from '../system/paths.js'
import { walkTree } from '../system/tree.js'

let adapters: string | undefined

/** Adapters share code, so a change to any of them retires every cached result. */
export function adaptersVersion(): string {
  adapters ??= digest(
    ['src/references', 'dist/references']
      .map(packageFile)
      .filter((folder) => existsSync(folder))
      .flatMap((folder) => [...walkTree(folder)])
      .filter(({ entry, path }) => entry.isFile() && !/\.(d|test)\.ts$/.test(path))
      .map(({ absolutePath }) => sha256(readFileSync(absolutePath))),
  )
  return adapters
}
