import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { describeCorpus, loadCorpus } from '../../corpus/load.js'
import { TRUTH_VERSION } from '../../corpus/manifests/projects.js'
import type { ManifestSource } from '../../corpus/manifests/source.js'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { callPopulation, type Workspace, withWorkspace } from '../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../tools/population.js'
import { corpusPath } from '../../tools/tool-path.js'
import { hashAnswers } from '../hash-answers.js'
import type { Session } from '../track.js'
import { compareExports } from './determinism.js'
import { dependencySchema, type Row, rowOf } from './row.js'
import { readSbom } from './sbom.js'
import { type Scan, scoreScan } from './score.js'
import { truthOf } from './truth.js'

// SBOMs tell the time in whole seconds. Without this, a fast tool would be deterministic only on some runs.
const GAP_MS = 1050

const answerSchema = z.strictObject(
  {
    dependencies: z.array(dependencySchema, 'expected an array of { name, version, purl }').optional(),
    sbom: z.string('expected the text of the SBOM as the tool wrote it, since its bytes are compared').optional(),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'expected { dependencies }, { sbom } or both' : undefined) },
)

export async function openSupplyChain(
  manifests: ManifestSource,
  populations: Record<string, RepoPopulation>,
  context: RunContext,
): Promise<Session> {
  const corpus = await loadCorpus([manifests], ['**'], context)
  const [source] = corpus.sources
  if (!source) throw new Error('manifests() gave no source')
  const truth = truthOf(manifests.ecosystems)
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const scan = await withWorkspace(source, context, arm, (workspace) => scanTwice(name, population, workspace))
      return {
        reference: { name: 'manifests', version: TRUTH_VERSION },
        ...describeCorpus(corpus),
        rules: {},
        answers: hashAnswers([{ source: source.name, answer: withoutStamps(scan) }]),
        ...scoreScan(scan, truth, source.name),
      }
    },
  }
}

// An SBOM's text has the time in it, so its rows and where two exports differ stand for it.
function withoutStamps({ dependencies, sbom, secondSbom }: Scan): unknown {
  if (typeof sbom !== 'object') return { dependencies }
  return { dependencies, components: sbom.rows, differences: secondSbom && compareExports(sbom, secondSbom) }
}

async function scanTwice(name: string, population: RepoPopulation, workspace: Workspace): Promise<Scan> {
  const first = await scanOnce(name, population, workspace)
  if (typeof first.sbom !== 'object') return first
  await Promise.all([workspace.reset(), sleep(GAP_MS, undefined, { signal: workspace.context.signal })])
  const second = await scanOnce(name, population, workspace)
  if (typeof second.sbom === 'object') return { ...first, secondSbom: second.sbom }
  return { ...first, errors: [`in the second run, ${second.errors[0] ?? 'the tool gave no SBOM'}`] }
}

async function scanOnce(name: string, population: RepoPopulation, workspace: Workspace): Promise<Scan> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { dependencies: 'failed', sbom: 'failed', errors: [result.error] }
  const answer = validate(answerSchema, result.answer, `The population ${name}`)
  // A row may be named by a path in the scratch copy, which is another in each run.
  const { root } = workspace.repo
  const local = (row: Row) =>
    row.name.includes(root) ? { ...row, name: corpusPath(`${row.name}/`, root).replace(/\/$/, '') || '.' } : row
  const dependencies = answer.dependencies?.map(rowOf).map(local)
  const sbom = answer.sbom === undefined ? undefined : readSbom(answer.sbom)
  if (sbom && 'error' in sbom) return { dependencies, sbom: 'failed', errors: [sbom.error] }
  return { dependencies, sbom: sbom && { ...sbom, rows: sbom.rows.map(local) }, errors: [] }
}
