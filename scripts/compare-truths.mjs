// Compares two truths of one repository: our binder's and a SCIP index's. It prints each call that only one of them has, with
// what the other says of that edge. Run it after a build: node scripts/compare-truths.mjs [language…]
import { fileURLToPath } from 'node:url'
import { git } from '../build/corpus/git.js'
import { npm } from '../build/corpus/npm.js'
import { defaultReference } from '../build/references/catalog.js'
import { scip } from '../build/references/scip/scip.js'
import { quietContext } from '../build/system/context.js'
import { judgeSource } from '../build/tracks/graph/judge/source.js'
import { learnSource } from '../build/tracks/graph/real/session.js'
import { graphReference } from '../build/tracks/graph/reference.js'

const github = (name, commit) => git(`https://github.com/${name}`, { commit, include: 'src/**' })

const CASES = {
  typescript: { source: npm('immer@10.1.1', { include: 'src/**' }), run: ['scip-typescript', 'index', '--infer-tsconfig'] },
  python: { source: github('psf/requests', '1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e'), run: ['scip-python', 'index', '.'] },
  // `rust-analyzer scip` would run a build script, and this crate has none.
  rust: { source: github('tokio-rs/bytes', 'd5c8ad3227afe459c09f1d0d85455abf00f0381a'), run: ['rust-analyzer', 'scip', '.'] },
}

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const context = quietContext({ root: here('..'), cacheDir: here('../node_modules/.cache/vitest-recall'), profile: 'full' })
const asked = process.argv.slice(2)

for (const language of asked.length > 0 ? asked : Object.keys(CASES)) {
  const { source, run } = CASES[language]
  const ours = await truthOf(await defaultReference(language), source)
  const index = await truthOf(scip({ run, env: { CARGO_NET_OFFLINE: 'true' } }), source)
  const [ourVerdicts, indexVerdicts] = [verdictsOn(ours, index), verdictsOn(index, ours)]
  const count = (verdicts, verdict) => verdicts.filter((each) => each.verdict === verdict).length
  console.log(`\n${language}: ${source.name}`)
  for (const [title, verdicts] of [
    ["the binder's edges, judged by the index", ourVerdicts],
    ["the index's edges, judged by the binder", indexVerdicts],
  ]) {
    const counts = ['matched', 'contradicted', 'unjudged', 'neutral'].map((verdict) => `${count(verdicts, verdict)} ${verdict}`)
    console.log(`  ${verdicts.length} of ${title}: ${counts.join(', ')}`)
    for (const { verdict, edge, why } of verdicts) if (verdict !== 'matched') console.log(`    ${verdict}: ${edge} (${why})`)
  }
}

async function truthOf(given, source) {
  const reference = graphReference(given, [source], 'compare-truths')
  const { corpus, binder } = await reference.open(context)
  return (await learnSource(reference, binder, corpus.sources[0], context)).truth
}

// An index cannot tell a mention, so those are left out.
function verdictsOn(truth, judge) {
  const refOf = ({ kind, file, name, line }) => (kind === 'file' ? { file } : { file, name, line })
  return truth.calls
    .filter(({ sort }) => sort !== 'mentions')
    .map(({ from, to, site }) => {
      // Overloads are one entity with one line, which would make a call of another look like recursion.
      const ends = { from: refOf(from), to: from === to ? { ...refOf(to), line: undefined } : refOf(to) }
      const { calls, loops } = judgeSource({ calls: [ends] }, judge)
      const others = ['contradicted', 'unjudged', 'neutral'].flatMap((verdict) =>
        [...calls[verdict], ...loops[verdict]].map(({ detail }) => ({ verdict, why: detail })),
      )
      return { verdict: 'matched', ...others[0], edge: `${site.file}:${site.line} ${from.label} -> ${to.label}` }
    })
}
