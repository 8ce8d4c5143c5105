// Prints the `tools` suites of a report as a Markdown table: `npm run tools-table`, after `RECALL_PROFILE=full npm run recall`.
import { existsSync, readFileSync } from 'node:fs'
import { execa } from 'execa'

// A report holds no tool's version, so each program is asked. The grammars' versions are in real-tools.ts.
const PROGRAMS = { ctags: 'ctags', 'tags query': undefined, 'ast-grep': 'ast-grep', codegraph: 'codegraph' }
const QUIET = { DO_NOT_TRACK: '1', CODEGRAPH_TELEMETRY: '0', CODEGRAPH_NO_UPDATE_CHECK: '1', CODEGRAPH_NO_DOWNLOAD: '1' }

const [path = 'reports/recall.full.json'] = process.argv.slice(2)
const report = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : { measurements: [] }
const measurements = report.measurements.filter(({ suite, track }) => track === 'extraction' && /^tools\b/.test(suite))
if (measurements.length === 0) {
  console.error(`${path} has no suite of real tools. Write it with: RECALL_PROFILE=full npm run recall`)
  process.exit(2)
}

const tools = Object.keys(PROGRAMS)
const headings = ['Language', 'Repository', 'Definitions', ...(await Promise.all(tools.map(withVersion)))]
const suites = [...new Set(measurements.map(({ suite }) => suite))].sort()
const alignment = headings.map((_, column) => (column < 2 ? '---' : '--:'))
for (const cells of [headings, alignment, ...suites.map(rowOf)]) console.log(`| ${cells.join(' | ')} |`)
console.log(
  '\nEach cell is recall / precision in percent, over the main metrics. A dash is a language that the tool does not read.',
)

async function withVersion(tool) {
  if (!PROGRAMS[tool]) return tool
  const { stdout } = await execa(PROGRAMS[tool], ['--version'], { env: QUIET, preferLocal: true })
  return `${tool} ${/\d+(\.\d+)+/.exec(stdout)[0]}`
}

function rowOf(suite) {
  const ofSuite = measurements.filter((each) => each.suite === suite)
  const [first] = ofSuite
  const [source] = first.corpus.sources
  const read = source.files - (first.rejected?.length ?? 0)
  const repository = read < source.files ? `${source.name} (${read} of ${source.files} files)` : source.name
  const cells = tools.map((tool) => {
    const measurement = ofSuite.find(({ population }) => population === tool)
    return measurement ? `${percent(recallOf(measurement))} / ${percent(total(measurement, 'precision'))}` : '–'
  })
  return [suite.replace(/^tools./, ''), repository, recallOf(first).of, ...cells]
}

// An index is also charged for the files that it leaves out.
function recallOf(measurement) {
  const all = total(measurement, 'recall-all')
  return all.of > 0 ? all : total(measurement, 'recall')
}

// Without the side metrics, so that a tool never looks worse for claiming more.
function total({ metrics }, family) {
  const sum = { count: 0, of: 0 }
  for (const [id, { count = 0, of = 0, side }] of Object.entries(metrics)) {
    if (side || !id.startsWith(`${family}.`)) continue
    sum.count += count
    sum.of += of
  }
  return sum
}

// Rounded down, so that 100 means every one.
function percent({ count, of }) {
  return of === 0 ? 'none' : (Math.floor((1000 * count) / of) / 10).toFixed(1)
}
