// Shows release() at work on this machine: SigMap's archive against itself, then against a copy made 20% slower.
// It exits with 1 if the first has a verdict of slower or faster, or the second has any other than slower.
import { cpSync, existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { create } from 'tar'
import { generated } from '../build/corpus/generated/source.js'
import { releaseTrack } from '../build/release/track.js'
import { figure } from '../build/report/messages/figures.js'
import { changeFromPrevious } from '../build/report/messages/phrases.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'
import { turnsIn } from '../build/system/process/turns.js'
import { perRepo } from '../build/tools/per-repo/population.js'
import { lookupsTrack } from '../build/tracks/lookups/track.js'

// Start-up grows by a fifth of the time so far, and each answer by a fifth of the time since the answer before it.
// Requests come one after another, so that is a whole round trip, of which the server's own work is only a third.
const SLOW_DOWN = `
const lengthen = (since) => { for (const end = since + (performance.now() - since) * 1.2; performance.now() < end; ); }
process.on('exit', () => lengthen(0));
if (process.argv.includes('--mcp')) {
  let answered = 0;
  const { write } = process.stdout;
  process.stdout.write = function (...args) { lengthen(answered); answered = performance.now(); return write.apply(this, args); };
}`

const scratch = temporaryFolder()
const context = quietContext({ root: scratch.path, cacheDir: join(scratch.path, 'cache'), profile: 'fast' })

// Each timed pair starts the tool anew. Indexing is not timed, so one index serves them all.
const indexed = join(scratch.path, 'indexed')
const sigmap = perRepo(async ({ root, exec, mcp, arm }) => {
  if (existsSync(indexed)) cpSync(indexed, root, { recursive: true })
  else {
    writeFileSync(
      join(root, 'gen-context.config.json'),
      JSON.stringify({ srcDirs: ['typescript'], mcp: { autoRegister: false } }),
    )
    await exec(arm.bin)
    cpSync(root, indexed, { recursive: true })
  }
  const server = await mcp(arm.bin, ['--mcp'])
  // Only the time matters here.
  return { locate: (query) => server.call('search_signatures', { query }).then(() => []) }
})
const find = { track: lookupsTrack({ corpus: generated({ languages: ['typescript'], tier: 'small' }), populations: { sigmap } }) }

pack('sigmap.tgz', (code) => code)
pack('slowed.tgz', (code) => code.replace(/^#!.*\n('use strict';\n)?/, (head) => `${head}${SLOW_DOWN}\n`))
await compare('against itself', 'sigmap.tgz', (verdict) => ['no significant change', 'inconclusive'].includes(verdict))
await compare('20% slower', 'slowed.tgz', (verdict) => verdict === 'slower')
scratch.remove()

function pack(name, edit) {
  const folder = join(scratch.path, 'package')
  cpSync(realpathSync(fileURLToPath(new URL('../node_modules/sigmap', import.meta.url))), folder, { recursive: true })
  writeFileSync(join(folder, 'gen-context.js'), edit(readFileSync(join(folder, 'gen-context.js'), 'utf8')))
  create({ file: join(scratch.path, name), cwd: scratch.path, gzip: true, sync: true }, ['package'])
}

async function compare(title, next, isExpected) {
  const track = releaseTrack({ previous: 'sigmap.tgz', next, startup: ['--version'], tracks: { find } })
  const session = await track.openArms(context, turnsIn(join(scratch.path, 'turns'), context))
  for (const [population, id] of Object.entries({ package: 'startup', 'find/sigmap': 'latency.round' })) {
    const [before, after] = (await session.measure(population)).map(({ metrics }) => metrics[id])
    const line = `release, ${title}: ${id} ${figure(before)} → ${figure(after)}, ${changeFromPrevious(before, after)}`
    console.log(isExpected(after.verdict) ? line : `${line} UNEXPECTED`)
    if (!isExpected(after.verdict)) process.exitCode = 1
  }
  await session.close()
}
