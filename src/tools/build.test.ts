import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, writeTree } from '../../test/support/context.js'
import { track } from '../../test/support/git.js'
import { figures, scoreOn } from '../../test/support/toy.js'
import { buildsIn, joinRun } from '../system/process/run-folder.js'
import { command } from './command/population.js'
import { perRepo } from './per-repo/population.js'

const CORPUS = { 'a.toy': 'class A' }
const build = [process.execPath, 'build.cjs']
const BUILD = `const fs = require('fs')
fs.appendFileSync('log', 'built ')
const name = fs.readFileSync('name.txt', 'utf8')
if (!name) { console.log('name.txt:1: empty'); console.error('1 error'); process.exit(2) }
fs.writeFileSync('tool.cjs', 'console.log(JSON.stringify({ file: "a.toy", kind: "class", name: "' + name + '" }))')`

function project(name) {
  const [root, run] = [folderWith({ 'build.cjs': BUILD, 'name.txt': name, 'tool.cjs': '' }), folderWith()]
  joinRun(run)
  onTestFinished(() => joinRun(undefined))
  return { root, log: () => readFileSync(join(root, 'log'), 'utf8'), rerun: () => rmSync(buildsIn(run), { recursive: true }) }
}

test('a build runs first, once for all suites, and again in the next run', async () => {
  const { root, log, rerun } = project('A')
  const byCommand = () => scoreOn(CORPUS, command(process.execPath, ['tool.cjs'], { build }), {}, { root })
  const index = async ({ exec }) => ({ 'a.toy': [JSON.parse((await exec(process.execPath, [join(root, 'tool.cjs')])).stdout)] })
  const scores = await Promise.all([byCommand(), scoreOn(CORPUS, perRepo(index, { build }), {}, { root })])
  expect([...scores.map((score) => figures(score)['recall.class']), log()]).toEqual(['1/1', '1/1', 'built '])
  writeTree(root, { 'name.txt': 'B' })
  rerun()
  expect([figures(await byCommand())['recall.class'], log()]).toEqual(['0/1', 'built built '])
})

test('a failed build is an error with its output for every suite, and the old build is not measured', async () => {
  const { root, log } = project('')
  const measure = (words) => scoreOn(CORPUS, command(process.execPath, ['tool.cjs'], { build: words }), {}, { root })
  for (const _suite of [1, 2]) await expect(measure(build)).rejects.toThrow(/exited with code 2.\nname.txt:1: empty\n+1 error$/)
  expect(log()).toBe('built ')
  await expect(measure(['./gone.sh'])).rejects.toThrow('there is no program "./gone.sh"')
  await expect(measure(['make all'])).rejects.toThrow('each argument is a string of its own')
  expect(() => measure('make all')).toThrow('no shell splits a command line')
})

test("the build's inputs are watched, and never what it writes", async ({ skip }) => {
  const { root } = project('A')
  await track(skip, root, 'name.txt', 'tool.cjs')
  const watchedUnder = async (options) => {
    const watched = []
    const context = { root, watching: true, watch: (path) => watched.push(path) }
    await scoreOn(CORPUS, command(process.execPath, ['tool.cjs'], { build, ...options }), {}, context)
    return watched.filter((path) => path.startsWith(root))
  }
  expect(await watchedUnder({})).toEqual([join(root, 'name.txt')])
  expect(await watchedUnder({ watch: ['build.cjs'] })).toEqual([join(root, 'build.cjs')])
})
