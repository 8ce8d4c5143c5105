// The memory of a run with very many findings: 26,000 files, and a tool that misses nearly all.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findPython, pickFiles, writeCopies } from './extraction/corpus.mjs'
import { peakMemory, vitest, wallTime } from './extraction/observe.mjs'
import { recallProject } from './extraction/projects.mjs'

const COPIES = 100
const TARGET_MEGABYTES = 1000
const FIRST_CLASS_ONLY = `export default ({ source }) => {
  const name = /^class (\\w+)/m.exec(source)?.[1]
  return name ? [{ kind: 'class', name }] : []
}
`

const { python, standardLibrary } = await findPython()
const folder = mkdtempSync(join(tmpdir(), 'recall-bench-'))
try {
  const project = recallProject(folder, python, '')
  writeFileSync(join(project, 'extract.js'), FIRST_CLASS_ONLY)
  writeCopies(join(project, 'corpus'), pickFiles(standardLibrary).picked, COPIES)
  for (const args of [['run', '-u'], ['run']]) {
    let megabytes
    const ms = await wallTime(async () => {
      megabytes = await peakMemory(vitest(project, args))
    })
    const verdict = megabytes < TARGET_MEGABYTES ? 'met' : 'MISSED'
    console.log(
      `vitest ${args.join(' ')}: ${Math.round(ms / 1000)} s, ${Math.round(megabytes)} MB (target ${TARGET_MEGABYTES}: ${verdict})`,
    )
  }
  const [{ findings, findingsOmitted = 0, corpus }] = JSON.parse(
    readFileSync(join(project, 'reports/recall.json'), 'utf8'),
  ).measurements
  console.log(`${corpus.sources[0].files} files, ${findings.length + findingsOmitted} findings`)
} finally {
  rmSync(folder, { recursive: true, force: true })
}
