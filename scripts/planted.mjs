// Plants faults in a reference's own definitions of real code, and prints each that scoring misses and each other wording
// that it charges. After `npm run build`: node scripts/planted.mjs python path/to/requests 'src/**'
import { dir } from '../build/corpus/dir.js'
import { seeded } from '../build/corpus/generated/random.js'
import { loadCorpus } from '../build/corpus/load.js'
import { defaultReference, languageIds } from '../build/references/catalog.js'
import { closeParser, loadParser, parseSource } from '../build/references/parse.js'
import { quietContext } from '../build/system/context.js'
import { DEFAULT_RULES, scoringOf } from '../build/tracks/extraction/rules.js'
import { claimedForms } from '../build/tracks/extraction/score/claimed-forms.js'
import { fileFindings } from '../build/tracks/extraction/score/findings.js'
import { whatIsGiven } from '../build/tracks/extraction/score/given.js'
import { extractionMetrics } from '../build/tracks/extraction/score/metrics.js'
import { scoreFile } from '../build/tracks/extraction/score/score-file.js'
import { linesOfFile } from '../build/tracks/source-lines.js'
import { plant } from '../test/support/planted.mjs'

const TIMES_IN_A_FILE = 3

const [language, folder, ...globs] = process.argv.slice(2)
if (!languageIds().includes(language) || !folder) {
  console.error(`Usage: node scripts/planted.mjs LANGUAGE FOLDER [GLOB…]\nThe languages are ${languageIds().join(', ')}.`)
  process.exit(2)
}

const context = quietContext({
  root: process.cwd(),
  cacheDir: `${process.cwd()}/node_modules/.cache/vitest-recall`,
  profile: 'fast',
})
const reference = await defaultReference(language)
const { sources } = await loadCorpus([dir(folder, globs.length > 0 ? { include: globs } : {})], reference.files, context)
const parser = await loadParser(reference, context)
const results = await parseSource(reference, parser, sources[0], context).finally(() => closeParser(parser))
const plan = { scoring: scoringOf(reference, DEFAULT_RULES, {}), perRepo: false }

const total = { files: 0, trials: 0, problems: 0 }
for (const [path, parsed] of results) {
  if (parsed.error) continue
  const { definitions = parsed, unread = [] } = parsed
  const lines = linesOfFile(sources[0], path)
  const score = (listings) => {
    const file = scoreFile(path, definitions, listings, plan.scoring, { text: { lines: () => lines, unread } })
    const given = whatIsGiven([file], plan.scoring.language.members)
    const forms = claimedForms([{ name: '', files: [file] }], given, plan.scoring.language.members)
    return { ...forms, metrics: extractionMetrics([file], plan, given), findings: fileFindings('', file, plan, given) }
  }
  const { trials, problems } = plant({ reference, definitions, unread, lines }, score, {
    random: seeded(path),
    times: TIMES_IN_A_FILE,
  })
  for (const problem of problems) console.log(`${path}: ${problem}`)
  total.files += 1
  total.trials += trials
  total.problems += problems.length
}
console.log(`${language}: ${total.problems} wrong of ${total.trials} trials in ${total.files} of ${results.size} files`)
process.exitCode = total.problems > 0 || total.trials === 0 ? 1 : 0
