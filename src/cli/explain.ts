import { resolve } from 'node:path'
import { readStored } from '../gate/floors/store.js'
import { RecallError } from '../model/errors.js'
import type { Explanation } from '../model/explanation.js'
import type { Finding } from '../model/finding.js'
import { ERRORS } from '../model/metric.js'
import { groupBy } from '../model/order.js'
import { slug } from '../model/suite-id.js'
import { remarkOn, withTraits } from '../report/messages/phrases.js'
import type { Block } from '../report/render/blocks.js'
import { visible } from '../report/render/plain.js'
import { recordCommand } from '../system/packages/workspace.js'
import { judgePopulation } from '../vitest/judge.js'
import type { Result } from '../vitest/meta.js'
import type { SuiteRun } from '../vitest/reporter/collect.js'
import { type Request, requestFor, type Settings } from '../vitest/settings.js'
import { stepsBlocks } from './explain-steps.js'
import { EXIT, type ExitCode, print } from './output.js'
import { findSuite, type ProjectOptions, resultsOf, settingsOf, withResults } from './project.js'

interface ExplainOptions extends ProjectOptions {
  lost?: boolean
  keep?: string
}

export function explain(
  title: string,
  second: string | undefined,
  third: string | undefined,
  options: ExplainOptions,
): Promise<ExitCode> {
  const id = slug(title)
  // `explain python src/job.py` leaves the population out.
  const words = third === undefined ? { populationOrFile: second } : { population: second, file: third }
  const keep = options.keep && resolve(options.keep)
  const request: Request = { only: [id], ...words, job: options.lost ? { type: 'measure' } : { type: 'explain', keep } }
  return withResults(options, request, (suites, opened) => {
    const suite = findSuite(suites, id, opened.settings.profile)
    const { population, file } = requestFor(request, [...suite.identity.populations, ...suite.identity.rivals])
    for (const [name, result] of resultsOf(suite, population)) {
      const heading: Block = { type: 'heading', level: 2, text: `${id} > ${name}` }
      const body = options.lost ? lostBlocks(result, file, suite, settingsOf(suite, opened)) : outcomeBlocks(result, file)
      print([heading, ...body])
    }
    return EXIT.ok
  })
}

function outcomeBlocks(result: Result, file: string | undefined): Block[] {
  if ('unmeasured' in result) return [{ type: 'message', text: `unmeasured: ${result.unmeasured}`, tone: 'warning' }]
  if ('steps' in result) return stepsBlocks(result.steps, file)
  if ('explanations' in result) return filesBlocks(result.explanations, 'Nothing is missed or invented.')
  // Other tracks keep only what went wrong.
  const findings = inFile('measurements' in result ? (result.measurements.at(-1)?.findings ?? []) : [], file)
  if (file !== undefined && findings.length === 0)
    throw new RecallError(`No finding is in a file ${JSON.stringify(file)}. Leave the file out to see them all.`)
  return filesBlocks(byFile(findings), 'Nothing is missed or invented.')
}

/** The findings that the ledger lacks. In a release, those that the previous arm does not have. */
function lostBlocks(result: Result, file: string | undefined, { identity }: SuiteRun, settings: Settings): Block[] {
  if (!('measurements' in result)) return outcomeBlocks(result, file)
  const judgement = judgePopulation(result.measurements, identity, readStored(settings, identity.suite))
  const drift = judgement?.comparison?.drift
  if (!judgement || !drift) {
    return [
      { type: 'message', text: `It has no ledger to compare with. Record one with \`${recordCommand()}\`.`, tone: 'warning' },
    ]
  }
  const errors = judgement.measurement.findings.filter(({ metric }) => metric === ERRORS)
  const nothing = file === undefined ? 'Nothing is lost.' : `Nothing is lost in a file ${JSON.stringify(file)}.`
  return filesBlocks(byFile(inFile([...errors, ...drift.lost, ...drift.inEditedFiles, ...drift.inAddedFiles], file)), nothing)
}

function inFile(findings: readonly Finding[], wanted: string | undefined): readonly Finding[] {
  if (wanted === undefined) return findings
  const segments = wanted.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '')
  return findings.filter(({ source, file }) => `/${source}/${file}/`.includes(`/${segments.normalize('NFC')}/`))
}

function byFile(findings: readonly Finding[]): Explanation[] {
  return [...groupBy(findings, ({ source, file }) => `${source}\0${file}`).values()].map((same) => ({
    source: same[0].source,
    file: same[0].file,
    definitions: same.map((each) => ({
      name: each.name,
      kind: '',
      outcome: each.what,
      line: each.line,
      text: each.text,
      detail: remarkOn(each),
      tags: each.tags ?? [],
    })),
  }))
}

function filesBlocks(files: readonly Explanation[], whenEmpty: string): Block[] {
  if (files.length === 0) return [{ type: 'message', text: whenEmpty, tone: 'good' }]
  const withSource = new Set(files.map(({ source }) => source)).size > 1
  return files.flatMap((each) => fileBlocks(each, withSource))
}

function fileBlocks({ source, file, error, definitions }: Explanation, withSource: boolean): Block[] {
  const byLine = [...groupBy(definitions, ({ line }) => line)].sort(
    ([a = Number.MAX_SAFE_INTEGER], [b = Number.MAX_SAFE_INTEGER]) => a - b,
  )
  return [
    { type: 'heading', level: 3, text: withSource || !file ? `${source}:${file}` : file },
    ...(error ? [{ type: 'message', text: `The tool failed here: ${error}`, tone: 'bad' } as const] : []),
    ...byLine.flatMap(([line, same]): Block[] => [
      { type: 'message', text: `${String(line ?? '').padStart(6)} | ${visible(same[0]?.text ?? '(no line)')}` },
      ...same.map(({ outcome, kind, name, detail, tags }): Block => {
        const notes = withTraits(detail, tags)
        const tone = outcome === 'found' ? 'good' : ['skipped', 'out of scope'].includes(outcome) ? 'quiet' : 'bad'
        return {
          type: 'message',
          text: visible(`       ^ ${outcome}: ${[kind, name].filter(Boolean).join(' ')}${notes && ` (${notes})`}`),
          tone,
        }
      }),
    ]),
  ]
}
