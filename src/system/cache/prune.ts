import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const DAY_MS = 24 * 60 * 60 * 1000
const DAYS_KEPT = 30

// The cache may be a folder with other things in it, so only what we name is ever deleted.
const FOLDERS = ['bound', 'generated', 'git', 'helpers', 'inputs', 'manifests', 'npm', 'parsed', 'programs', 'scip']
const ENTRY = /(^|-)[0-9a-f]{12,}([.-]|$)|^recall-\w{6}$/

/** Deletes the entries that nothing has used for 30 days. It looks once a day, and a failure costs only disk space. */
export function pruneCache(cacheDir: string): void {
  const stamp = join(cacheDir, 'pruned')
  try {
    if (daysSinceChange(stamp) < 1) return
    writeFileSync(stamp, '')
    for (const folder of FOLDERS.map((name) => join(cacheDir, name)).filter((path) => existsSync(path))) {
      for (const entry of readdirSync(folder).filter((name) => ENTRY.test(name))) {
        // Reading an entry renews its time, or for a folder that of its seal.
        const paths = [join(folder, entry), join(folder, entry, 'seal')]
        if (paths.every((path) => daysSinceChange(path) > DAYS_KEPT))
          rmSync(join(folder, entry), { recursive: true, force: true })
      }
    }
  } catch {
    // No cache yet, or one that cannot be written.
  }
}

function daysSinceChange(path: string): number {
  return existsSync(path) ? (Date.now() - statSync(path).mtimeMs) / DAY_MS : Number.POSITIVE_INFINITY
}
