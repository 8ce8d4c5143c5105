import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import glob from 'fast-glob'

const FILES = 260
const LINES = 85_000

/** The interpreter itself, not a version manager's slow shim. */
export async function findPython() {
  const where = 'import sys, sysconfig; print(sys.executable); print(sysconfig.get_path("stdlib")); print(sys.version.split()[0])'
  const [python, standardLibrary, version] = (await execa('python3', ['-c', where], { lines: true })).stdout
  return { python, standardLibrary, version }
}

/** Real code of a usual size: 260 files of the standard library, taken so that they come to about 85,000 lines. */
export function pickFiles(standardLibrary) {
  const paths = glob
    .sync('**/*.py', { cwd: standardLibrary, ignore: ['**/{site-packages,test,tests,idle_test,encodings}/**'] })
    .sort()
  const files = paths.map((path) => {
    const text = readFileSync(join(standardLibrary, path), 'utf8')
    return { path, text, lines: text.split('\n').length }
  })
  const [small, large] = [
    files.filter(({ lines }) => lines >= 30 && lines < LINES / FILES),
    files.filter(({ lines }) => lines >= LINES / FILES),
  ]
  const picked = []
  let lines = 0
  while (picked.length < FILES) {
    const file = (lines < (picked.length * LINES) / FILES ? large : small).shift() ?? large.shift()
    picked.push(file)
    lines += file.lines
  }
  return { picked, lines }
}

/** Each copy has other contents, so no cache can serve one from another. */
export function writeCopies(folder, files, copies) {
  for (let copy = 0; copy < copies; copy++) {
    for (const { path, text } of files) {
      const target = join(folder, `copy${copy}`, path)
      mkdirSync(dirname(target), { recursive: true })
      writeFileSync(target, `${text}\n# copy ${copy}\n`)
    }
  }
}
