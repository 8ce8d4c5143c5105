import type { Vitest } from 'vitest/node'

/** Who reads this run, which decides where a test says what. */
export interface Audience {
  /** VS Code shows a test's console output, and neither annotations nor what a reporter prints. */
  isVsCode: boolean
  /** The UI and the HTML reporter show annotations. Some other reporters would print one for each passing test. */
  wantsAnnotations: boolean
  /** A person reads the watch screen and nothing else, so a failure need not list what that lists. */
  readsWatchScreen: boolean
}

const PRINT_ANNOTATIONS = ['verbose', 'tree', 'tap', 'tap-flat', 'github-actions']
const HIDE_ANNOTATIONS = ['default', 'dot', 'agent', 'minimal']
const IN_A_TERMINAL = ['default', 'verbose', 'dot', 'tree', 'agent', 'minimal']

export function audienceOf({ config }: Vitest): Audience {
  const others = config.reporters.filter((reporter) => !('isRecallReporter' in reporter))
  const names = others.map((reporter) => (Array.isArray(reporter) ? reporter[0] : 'custom'))
  const isVsCode = Boolean(process.env.VITEST_VSCODE)
  const hasPage = config.ui || names.includes('html')
  // Each one waits for an answer from the main process.
  const areUnseen = !config.api?.port && names.every((name) => HIDE_ANNOTATIONS.includes(name))
  return {
    isVsCode,
    wantsAnnotations: hasPage || !(areUnseen || names.some((name) => PRINT_ANNOTATIONS.includes(name))),
    readsWatchScreen: config.watch && !isVsCode && !hasPage && names.every((name) => IN_A_TERMINAL.includes(name)),
  }
}
