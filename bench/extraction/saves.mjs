import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { median, watching } from './observe.mjs'
import { EMPTY_TEST } from './projects.mjs'

const SAVES = 9

/** In watch mode, times a save of the project's extract.js until the table is there, beside a save in an empty project. */
export async function compareSaves(project, empty, toolMs) {
  const tool = readFileSync(join(project, 'extract.js'), 'utf8')
  const sessions = [await watching(empty), await watching(project)]
  const [emptyTimes, times] = [[], []]
  for (let save = 0; save < SAVES; save++) {
    const saving = (path, text) => () => writeFileSync(path, `${text}// ${save}\n`)
    emptyTimes.push(await sessions[0].rerun(saving(join(empty, 'empty.test.js'), EMPTY_TEST), /Duration/))
    times.push(await sessions[1].rerun(saving(join(project, 'extract.js'), tool), /extractor: no change/))
  }
  await Promise.all(sessions.map((session) => session.stop()))
  const [emptyMs, ms] = [emptyTimes, times].map((values) => Math.round(median(values)))
  const budget = Math.round(toolMs + 1.5 * emptyMs)
  const verdict = ms <= budget ? 'met' : 'MISSED'
  console.log(`  save to table: ${ms} ms (target ${toolMs} ms of the tool + 1.5 x ${emptyMs} ms = ${budget} ms: ${verdict})`)
}
