import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import glob from 'fast-glob'

/**
 * Writes what a run would otherwise read hundreds of files to learn: the languages, and a hash of all that decides a
 * reference's answer, which keys the cache.
 * @returns {import('rolldown').Plugin}
 */
export function adapterIndex() {
  return {
    name: 'adapter-index',
    generateBundle() {
      const languages = glob
        .sync('*/reference.ts', { cwd: 'src/references/languages' })
        .map((path) => path.replace('/reference.ts', ''))
      const hash = createHash('sha256')
      const sources = glob.sync('src/{model,system,references}/**', { ignore: ['**/*.test.ts', '**/__pycache__/**'] })
      for (const path of sources.sort()) hash.update(`${path}\0`).update(readFileSync(path))
      const source = JSON.stringify({ version: hash.digest('hex'), languages: languages.sort() })
      this.emitFile({ type: 'asset', fileName: 'references/index.json', source })
    },
  }
}
