// A whole run on real C and C++, with an empty cache and a full one, against Clang's own check of the same sources.
//   node bench/clang.mjs [spdlog or leveldb]
//   node bench/clang.mjs <folder> <c or cpp> [Clang's flags …]
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join, resolve } from 'node:path'
import { execa } from 'execa'
import { dir } from '../build/corpus/dir.js'
import { git } from '../build/corpus/git.js'
import { loadCorpus } from '../build/corpus/load.js'
import { c, cpp } from '../build/references.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'
import { vitest, wallTime } from './extraction/observe.mjs'
import { CONFIG, repository, write } from './extraction/projects.mjs'

const onGitHub = (name, commit, options) => ['git', `https://github.com/${name}`, { commit, ...options }]

// The reference runs with no flags, as a newcomer's does. Clang's check needs those of the build.
const REPOSITORIES = {
  spdlog: {
    language: 'cpp',
    corpus: onGitHub('gabime/spdlog', '62302019babd8fdf63c1c6dc4c9faa48d441a7f0', {
      include: '{include,src}/**',
      exclude: '**/bundled/**',
    }),
    build: ['-Iinclude', '-DSPDLOG_COMPILED_LIB'],
  },
  leveldb: {
    language: 'cpp',
    corpus: onGitHub('google/leveldb', '78a352f47ed6c1e9d750545e9b242289185b87e1', {
      include: '{include,table}/**',
      exclude: '**/*_test.cc',
    }),
    flags: ['-DLEVELDB_PLATFORM_POSIX'],
    build: ['-I.', '-Iinclude'],
  },
}

const words = process.argv.slice(2)
const [path, language, ...flags] = words
const chosen = words.every((word) => word in REPOSITORIES)
  ? Object.entries(REPOSITORIES).filter(([name]) => words.length === 0 || words.includes(name))
  : [[path, { language, corpus: ['dir', resolve(path), {}], flags }]]
if (chosen.some(([, each]) => !['c', 'cpp'].includes(each.language))) {
  console.error(`Name some of ${Object.keys(REPOSITORIES).join(', ')}, or give a folder, then c or cpp, then Clang's flags.`)
  process.exit(2)
}

const folder = temporaryFolder()
try {
  for (const [name, each] of chosen)
    console.log(`${name}: ${await measure(each).catch((error) => `not measured: ${error.message}`)}`)
} finally {
  folder.remove()
}

async function measure({ language, corpus: [kind, where, options], flags = [], build = [] }) {
  const project = join(folder.path, 'project')
  rmSync(project, { recursive: true, force: true })
  const cacheDir = join(project, 'node_modules/.cache/vitest-recall')
  write(project, {
    'vitest.config.js': CONFIG,
    'real.recall.js': `import { describe } from 'vitest'
import { ${kind}, extraction, perFile } from 'vitest-recall'
import { ${language} } from 'vitest-recall/references'
describe('real', extraction({
  reference: ${language}({ flags: ${JSON.stringify(flags)} }),
  corpus: ${kind}(${JSON.stringify(where)}, ${JSON.stringify(options)}),
  populations: { none: perFile(() => []) },
}))
`,
  })
  // The download is not timed.
  const context = quietContext({ root: repository, cacheDir, profile: 'fast' })
  const [source] = (await loadCorpus([{ dir, git }[kind](where, options)], { c, cpp }[language]().files, context)).sources
  const check = await timed(() => checkSources(source, language, [...flags, ...build]))
  const run = () => timed(() => vitest(project, ['run'], { env: { RECALL_REQUIRE_REFERENCE: '0' } }))
  const [cold, warm] = [await run(), await run()]
  const [{ rejected = [] }] = JSON.parse(readFileSync(join(project, 'reports/recall.json'), 'utf8')).measurements
  const ratio = (time) =>
    `${(time.wall / check.wall).toFixed(2)} x the wall time, ${(time.cpu / check.cpu).toFixed(2)} x the CPU time`
  return `${source.files.length} files, ${rejected.length} rejected. Clang's check takes ${(check.wall / 1000).toFixed(1)} s.
  cold: ${ratio(cold)} (the target is 4)
  warm: ${ratio(warm)} (the target is 0.6)`
}

async function checkSources({ root, files }, language, flags) {
  const queue = files.filter(({ path }) => !/\.h\w*$/.test(path)).values()
  const work = async () => {
    for (const { path } of queue)
      await execa(language === 'c' ? 'clang' : 'clang++', ['-fsyntax-only', ...flags, path], { cwd: root })
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work))
}

async function timed(work) {
  const before = cpuOfChildren()
  return { wall: await wallTime(work), cpu: cpuOfChildren() - before }
}

// In clock ticks, of the processes that have ended. Not a number where there is no /proc.
function cpuOfChildren() {
  if (!existsSync('/proc/self/stat')) return Number.NaN
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ')
  return Number(fields[13]) + Number(fields[14])
}
