import { RecallError } from '../model/errors.js'
import type { Explanation } from '../model/explanation.js'
import type { Measurement } from '../model/measurement.js'
import { groupBy } from '../model/order.js'
import { slug } from '../model/suite-id.js'
import { remarkOn } from '../report/messages/phrases.js'
import type { Block } from '../report/render/blocks.js'
import { visible } from '../report/render/plain.js'
import { type Request, requestFor } from '../vitest/settings.js'
import { EXIT, type ExitCode, print } from './output.js'
import { findSuite, type ProjectOptions, resultsOf, withResults } from './project.js'

export function explain(
  title: string,
  second: string | undefined,
  third: string | undefined,
  options: ProjectOptions,
): Promise<ExitCode> {
  const id = slug(title)
  // `explain python src/job.py` leaves the population out.
  const words = third === undefined ? { populationOrFile: second } : { population: second }
  const request: Request = { only: [id], ...words, job: { type: 'explain', file: third } }
  return withResults(options, request, (suites, { settings }) => {
    const suite = findSuite(suites, id, settings.profile)
    const { population, job } = requestFor(request, suite.identity.populations)
    const file = job?.type === 'explain' ? job.file : undefined
    for (const [name, result] of resultsOf(suite, population)) {
      const heading: Block = { type: 'heading', level: 2, text: `${id} > ${name}` }
      if ('unmeasured' in result) print([heading, { type: 'message', text: `unmeasured: ${result.unmeasured}`, tone: 'warning' }])
      else {
        const files =
          'explanations' in result
            ? result.explanations
            : 'measurements' in result
              ? fromFindings(result.measurements.at(-1), file)
              : []
        const withSource = new Set(files.map(({ source }) => source)).size > 1
        const nothing: Block = { type: 'message', text: 'Nothing is missed or invented.', tone: 'good' }
        print([heading, ...(files.length > 0 ? files.flatMap((each) => fileBlocks(each, withSource)) : [nothing])])
      }
    }
    return EXIT.ok
  })
}

// Other tracks keep only what went wrong.
function fromFindings(measurement: Measurement | undefined, wanted: string | undefined): Explanation[] {
  const findings =
    measurement?.findings.filter(
      ({ file }) => wanted === undefined || `/${file}`.endsWith(`/${wanted.replaceAll('\\', '/').replace(/^\.\//, '')}`),
    ) ?? []
  if (wanted !== undefined && findings.length === 0)
    throw new RecallError(`No finding is in a file ${JSON.stringify(wanted)}. Leave the file out to see them all.`)
  return [...groupBy(findings, ({ source, file }) => `${source}\0${file}`).values()].map((same) => ({
    source: same[0]?.source ?? '',
    file: same[0]?.file ?? '',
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
        const notes = [detail, ...tags].filter(Boolean).join(', ')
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
