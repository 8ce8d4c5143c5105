import { fileKey, parseFindingKey } from '../../model/finding.js'
import { entriesOf, type Known, knownOf } from '../../model/known.js'
import { groupBy } from '../../model/order.js'
import type { BaselineSource } from './baseline.js'

type Sources = ReadonlyMap<string, BaselineSource>

/** The files that have the content they had, though their source changed. All keys are a `fileKey`. */
export interface SameFiles {
  /** As they are named now. */
  files: Set<string>
  /** From the old name to the new, for a file that was moved or whose source was renamed. */
  moved: Map<string, string>
}

export function sameFilesOf(before: Sources, after: Sources): SameFiles {
  const [old, now] = [hashesInChangedSources(before, after), hashesInChangedSources(after, before)]
  const gone = [...old.keys()].filter((key) => !now.has(key))
  const goneByHash = groupBy(gone, (key) => old.get(key))
  const same: SameFiles = { files: new Set(), moved: new Map() }
  for (const [key, hash] of now) {
    const oldKey = old.has(key) ? key : goneByHash.get(hash)?.shift()
    if (oldKey === undefined || old.get(oldKey) !== hash) continue
    same.files.add(key)
    if (oldKey !== key) same.moved.set(oldKey, key)
  }
  return same
}

/** Known findings, with those of a file that moved under its new name. */
export function underPresentNames(known: Known, moved: Map<string, string>): Known {
  if (moved.size === 0) return known
  const renamed = Array.from(entriesOf(known), ([key, count]): [string, number] => {
    const { source, file } = parseFindingKey(key)
    const oldFile = fileKey(source, file)
    return [(moved.get(oldFile) ?? oldFile) + key.slice(oldFile.length), count]
  })
  return knownOf(renamed)
}

function hashesInChangedSources(sources: Sources, others: Sources): Map<string, string> {
  const byFile = new Map<string, string>()
  for (const [name, { version, hashes = {} }] of sources) {
    if (others.get(name)?.version === version) continue
    for (const [path, hash] of Object.entries(hashes)) byFile.set(fileKey(name, path), hash)
  }
  return byFile
}
