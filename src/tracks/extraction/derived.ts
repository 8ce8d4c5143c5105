import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { CorpusFile } from '../../corpus/load.js'
import { sha256 } from '../../system/files/hash.js'

/** Writes a file made from the corpus into a scratch folder, as a corpus file of its own. */
export function writeDerived(root: string, path: string, content: Buffer): CorpusFile {
  const absolutePath = join(root, path)
  mkdirSync(dirname(absolutePath), { recursive: true })
  writeFileSync(absolutePath, content)
  return { path, absolutePath, bytes: content.length, hash: sha256(content) }
}
