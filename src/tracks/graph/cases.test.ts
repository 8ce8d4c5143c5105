import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orSkip, projectRoot } from '../../../test/support/context.js'
import { bindFiles, sourceOf } from '../../../test/support/graph-conformance.js'
import { java, python, typescript } from '../../references.js'
import { judgeSource } from './judge/source.js'
import { REAL_FAMILIES } from './metrics.js'
import { scoreEdges } from './score.js'
import { arrangeTruth } from './truth/truth.js'

// Each case has a tool's right answer, and most have a faulty one.
const cases = JSON.parse(readFileSync(join(projectRoot, 'fixtures/cases/edges.json'), 'utf8'))

const script = typescript({ files: ['**/*.{ts,js}'] })
const REFERENCES = { typescript: script, javascript: script, java: java(), python: python() }

// A compiler starts once, on all its cases, each in a folder of its own.
const bindings = new Map()
function bindingOf(reference) {
  const files = Object.fromEntries([
    ['tsconfig.json', '{ "compilerOptions": { "lib": ["es2020"] } }'],
    ...cases
      .filter(({ language }) => REFERENCES[language] === reference)
      .flatMap(({ id, files }) => Object.entries(files).map(([path, text]) => [`${id}/${path}`, text])),
  ])
  if (!bindings.has(reference))
    bindings.set(
      reference,
      bindFiles(reference, files).then(({ truth }) => ({ files, truth })),
    )
  return bindings.get(reference)
}

test.for(cases)('$id: $what', async ({ id, language, right, faulty, contradicted }, { skip }) => {
  const reference = REFERENCES[language]
  const bound = await orSkip(skip, bindingOf(reference))
  const graphs = [...bound.truth.files.values()].filter(({ file }) => file.startsWith(`${id}/`))
  const truth = arrangeTruth(graphs, sourceOf(bound.files), reference)
  const score = ({ calls, imports }) => {
    const inFolder = (end) => (typeof end === 'string' ? `${id}/${end}` : { ...end, file: `${id}/${end.file}` })
    const moved = (edges) => edges?.map(({ from, to }) => ({ from: inFolder(from), to: inFolder(to) }))
    const judged = judgeSource({ calls: moved(calls), imports: moved(imports) }, truth)
    const absences = { inherits: 'none listed', ...(!imports && { imports: 'none listed' }) }
    return scoreEdges([{ name: id, judged }], { language, families: REAL_FAMILIES, absences, tagsOf: () => [] })
  }

  const before = score(right)
  expect(before.findings).toEqual([])
  if (!faulty) return
  const after = score(faulty)
  // A floor fails on a metric that turns absent, as it does on a new finding.
  const gone = Object.keys(before.metrics).filter((metric) => 'of' in before.metrics[metric] && 'absent' in after.metrics[metric])
  const charged = after.findings.filter(({ metric }) => !metric.startsWith('unjudged'))
  expect([...gone, ...charged]).not.toEqual([])
  if (contradicted) expect(charged).toMatchObject([{ what: expect.stringMatching(/^(contradicted|false)/) }])
})
