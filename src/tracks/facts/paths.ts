import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import type { LoadedSource } from '../../corpus/load.js'
import { refuseForeignPaths } from '../refs/ref.js'
import { factsIn, type Index } from './read.js'

/** With paths from another folder, no fact would seem to be in any file of the source. */
export function refuseForeignFacts(index: Index, source: LoadedSource, population: string): void {
  const selected = new Set(source.files.map(({ path }) => path))
  const has = (path: string) => selected.has(path) || (!isAbsolute(path) && existsSync(join(source.root, path)))
  const paths = factsIn(index).map(({ from }) => from.file)
  refuseForeignPaths(paths, { has, example: source.files[0]?.path }, population)
}
