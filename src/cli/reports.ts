import { basename, dirname, join } from 'node:path'
import { judgeAgainstReport } from '../gate/verdict/against-report.js'
import { RecallError } from '../model/errors.js'
import { groupBy } from '../model/order.js'
import { diffReport } from '../report/build.js'
import { pageFiles, readReport } from '../report/files.js'
import type { Block } from '../report/render/blocks.js'
import { comparisonBlocks, regressionsSection } from '../report/sections/regressions.js'
import { writeFiles } from '../system/files/write.js'
import { EXIT, type ExitCode, print, say } from './output.js'

export function diff(a: string, b: string, { misses }: { misses: number }): ExitCode {
  const [earlier, later] = [readReport(a), readReport(b)]
  const judgement = judgeAgainstReport(later, earlier)
  const report = diffReport(later, judgement)
  const suites = [...groupBy(report.measurements, ({ suite }) => suite)].flatMap(([suite, measurements]): Block[] => [
    { type: 'heading', level: 2, text: suite },
    ...comparisonBlocks(
      measurements,
      report.regressions.items.filter((item) => item.suite === suite),
    ),
  ])
  print([...suites, ...regressionsSection(report, { misses, listed: misses, detailed: false })])
  if (judgement.verdict === 'findings missing')
    throw new RecallError(
      'An older vitest-recall left findings out of one of these reports, and a loss may be among them. Write it again with this one.',
    )
  if (judgement.verdict === 'nothing compared')
    throw new RecallError('The reports have no metric in common on one corpus and one set of rules, so nothing was compared.')
  return judgement.verdict === 'passed' ? EXIT.ok : EXIT.failed
}

export function render(path: string, { out = dirname(path), misses }: { out?: string; misses: number }): ExitCode {
  const files = pageFiles(join(out, basename(path).replace(/\.json$/, '')), readReport(path), misses)
  writeFiles(files)
  say(`Wrote ${files.map(([file]) => file).join(', ')}`)
  return EXIT.ok
}
