// Checks the resolution track against counts from independent scripts. Run it after a build:
//   node .ci/golden-resolution.mjs <golden folder>
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { dir } from '../build/corpus/dir.js'
import { npm } from '../build/corpus/npm.js'
import { scip } from '../build/references/scip/scip.js'
import { answers } from '../build/tools/answers/population.js'
import { resolutionTrack } from '../build/tracks/resolution/track.js'

const golden = resolve(process.argv[2] ?? '')
if (!existsSync(join(golden, 'rxjs'))) {
  console.error('Usage: node .ci/golden-resolution.mjs <the folder that holds rxjs/ and encoding/>')
  process.exit(2)
}

const root = fileURLToPath(new URL('..', import.meta.url))
const context = {
  root,
  cacheDir: process.env.RECALL_CACHE_DIR ?? join(root, 'node_modules', '.cache', 'vitest-recall'),
  profile: 'fast',
  signal: new AbortController().signal,
  progress() {},
  watch() {},
}

const rxjs = {
  reference: scip(join(golden, 'rxjs/index.scip.gz')),
  corpus: npm('rxjs@7.8.2', { include: 'src/**/*.ts' }),
  populations: { saved: answers(join(golden, 'rxjs/answers.jsonl.gz')) },
}
const encoding = {
  reference: scip(join(golden, 'encoding/ts.scip')),
  corpus: dir(join(golden, 'encoding/ts')),
  populations: { saved: answers(join(golden, 'encoding/ts.answers.jsonl')) },
}
const compat = 'pi-codeindex'
const funnel = { 'in-project': '9769', representable: '3756/9769', comparable: '900/9769', unindexed: '0' }

const CASES = [
  [
    'rxjs, compat',
    { ...rxjs, compat },
    {
      ...funnel,
      'candidate-recall': '886/900',
      'top-rank-recall': '886/900',
      'top-1': '746/900',
      'unique-top-precision': '597/611',
      'high-score-precision': '531/545',
      'Coverage: mapped locations: count': '3756',
      'Errors by class: class against constructor: misses': '3',
      'Errors by class: same name: misses': '11',
      'Errors by class: other name: misses': '0',
      'Errors by class: tie: top-1 errors': '140',
      'Candidate sets: comparable locations: mean': '1.85',
      'Candidate sets: comparable locations: largest': '12',
    },
  ],
  [
    'rxjs, default',
    rxjs,
    {
      ...funnel,
      'candidate-recall': '894/900',
      'top-rank-recall': '894/900',
      'top-1': '865/900',
      'unique-top-precision': '605/611',
      'high-score-precision': '539/545',
      resolved: '865/9695',
      'Answers that are not compared: external: answers': '75',
      'Answers that are not compared: local: answers': '104',
      'Answers that are not compared: in-project, but not mapped: answers': '120',
    },
  ],
  ['encoding, compat', { ...encoding, compat }, { comparable: '2/9', 'top-1': '2/2' }],
  ['encoding, default', encoding, { 'top-1': '7/7' }],
]

for (const [title, options, expected] of CASES) {
  const session = await resolutionTrack(options).open(context)
  const figures = figuresOf(await session.measure('saved'))
  const differences = Object.entries(expected).filter(([name, value]) => figures.get(name) !== value)
  console.log(`${title}: ${Object.keys(expected).length - differences.length} of ${Object.keys(expected).length} figures agree`)
  for (const [name, value] of differences) console.error(`  ${name} is ${figures.get(name)}, and should be ${value}`)
  if (differences.length > 0) process.exitCode = 1
}

function figuresOf({ metrics, tables }) {
  const text = (cell) => (cell.of ? `${cell.count}/${cell.of}` : String(cell.absent ?? cell.count ?? cell))
  const cells = tables.flatMap(({ title, columns, rows }) =>
    rows.flatMap((row) => row.map((cell, at) => [`${title}: ${row[0]}: ${columns[at]}`, cell])),
  )
  return new Map([...Object.entries(metrics), ...cells].map(([name, cell]) => [name, text(cell)]))
}
