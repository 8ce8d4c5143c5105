import type { Vitest } from 'vitest/node'
import type { Block } from '../../report/render/blocks.js'
import { annotation, isGithubActions } from '../../report/render/github.js'
import { inertLines } from '../../report/render/plain.js'
import { drawBlocks, renderTerminal, terminalOf } from '../../report/render/terminal.js'
import { renderWatchScreen } from '../../report/render/watch-screen.js'
import type { Watched } from '../../report/sections/watch/screen.js'
import { shownPath } from '../../system/paths.js'
import { fileOf } from './collect.js'
import type { RunFacts } from './completeness.js'
import type { FinishedRun } from './finish.js'
import { suitesWithNoFloors, unheldLine } from './unheld.js'

// The reporters whose output a person reads. Any other may own stdout for a program.
const FOR_PEOPLE = ['default', 'verbose', 'dot', 'tree', 'agent', 'minimal', 'blob', 'github-actions', 'hanging-process', 'html']

// "Waiting for file changes", and the keys to press.
const VITEST_LINES_BELOW = 2
// It does not tell its width, and shares the window with two lists.
const VS_CODE_PANEL = { columns: 78 }

/** Prints a run's tables, then its notes, and last of all why it fails. */
export function announce(
  { report, notes, warnings, failures, suites, recorded }: FinishedRun,
  { vitest, settings }: RunFacts,
  watched: readonly Watched[] = [],
): void {
  const toStdout = isStdoutFree(vitest)
  const print = (text: string) => (toStdout ? vitest.logger.outputStream : vitest.logger.errorStream).write(text)
  const stream = toStdout ? process.stdout : process.stderr
  const terminal = terminalOf(settings.audience.isVsCode ? VS_CODE_PANEL : stream)
  const texts = (messages: string[], tone?: 'warning' | 'bad'): Block[] =>
    messages.map((text) => ({ type: 'message', text, tone }))
  const hasReport = report && report.measurements.length + report.unmeasured.length > 0
  const unheld = suitesWithNoFloors(suites)
  // After a save, the watch screen stands for the report.
  if (hasReport && !watched.some(({ before }) => before))
    print(renderTerminal(report, terminal, settings.request.misses, { recorded, unheld }))
  const verdict = texts(
    failures.map((text) => `vitest-recall fails this run: ${text}`),
    'bad',
  )
  if (isGithubActions()) {
    // First, since GitHub keeps only ten.
    for (const message of failures) print(annotation({ title: 'vitest-recall', message: inertLines(message) }))
    const ownAnnotations = reporterNames(vitest).includes('github-actions')
    const failedTests = suites.flatMap(({ tests, module }) =>
      tests.flatMap((test) => (test.result().state === 'failed' ? { test, module } : [])),
    )
    for (const { test, module } of ownAnnotations ? [] : failedTests) {
      const file = shownPath(process.env.GITHUB_WORKSPACE ?? settings.root, fileOf(module))
      const [error] = test.result().errors ?? []
      print(
        annotation({
          title: test.fullName,
          message: inertLines(error?.message ?? 'failed'),
          file,
          line: test.location?.line ?? error?.stacks?.find((frame) => frame.file === module.moduleId)?.line,
        }),
      )
    }
  }
  const closing = [
    ...texts(notes),
    ...texts([...(vitest.config.watch ? [] : unheldLine(unheld, suites)), ...warnings], 'warning'),
    ...verdict,
  ]
  const closingText = closing.length > 0 ? `\n${drawBlocks(closing, terminal)}` : ''
  const height = (process.stdout.rows || 40) - closingText.split('\n').length - VITEST_LINES_BELOW
  if (watched.length > 0) print(renderWatchScreen(watched, terminal, height))
  if (closingText) print(closingText)
}

function reporterNames({ config }: Vitest): string[] {
  return config.reporters.flatMap((reporter) => (Array.isArray(reporter) ? reporter[0] : []))
}

function isStdoutFree(vitest: Vitest): boolean {
  const isOurs = (reporter: object) => 'isRecallReporter' in reporter
  return vitest.config.reporters.every((reporter) =>
    Array.isArray(reporter) ? FOR_PEOPLE.includes(reporter[0]) : isOurs(reporter) || process.env.VITEST_VSCODE,
  )
}
